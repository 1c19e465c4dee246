package io.ringsort.codec.internal.keys;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.ComparatorKeys;
import io.ringsort.codec.internal.DecodedOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import org.jspecify.annotations.Nullable;

/** Hashes keys by their sort keys, so that those which an order ties have one hash, in any JVM. One thread uses it. */
public final class SortKeyHash<T> {
    private static final int GOLDEN_RATIO = 0x9e3779b9;

    /** Writes a sort key from whichever form of the key suits it. */
    @FunctionalInterface
    public interface Writer<T> {
        void append(T key, ByteSource encoded, ByteSink out);
    }

    private final Writer<T> writer;
    private final ByteSource source = new ByteSource();
    private final ByteSink sortKey = new ByteSink();

    public SortKeyHash(Writer<T> writer) {
        this.writer = writer;
    }

    /** Returns null if {@code order} has no sort keys. */
    public static <T> @Nullable SortKeyHash<T> of(Codec<T> codec, RawComparator order) {
        if (order instanceof DecodedOrder<?> decoded) {
            return ofObjects(codec, decoded);
        }
        if (order instanceof WordOrder || order instanceof SortKeyOrder) {
            SortKeyOrder.Field field = SortKeyOrder.asField(order);
            return new SortKeyHash<>((key, encoded, out) -> field.append(encoded, out, true));
        }
        return null;
    }

    /** A sort key that stops at a value which it cannot write serves too: keys that tie agree up to there. */
    @SuppressWarnings("unchecked") // the codec is checked
    private static <T, D> @Nullable SortKeyHash<T> ofObjects(Codec<T> codec, DecodedOrder<D> decoded) {
        ComparatorKeys.Writer<? super D> keys =
                decoded.order() instanceof KeyChain<? super D> chain ? chain.newTieWriter() : null;
        if (keys == null) {
            return null;
        }
        return new SortKeyHash<>((key, encoded, out) ->
                keys.append(decoded.codec() == codec ? (D) key : encoded.decodeReusing(decoded.codec()), out));
    }

    /** Returns a number that is not negative. Part files follow from it, so it never changes. */
    public int hash(T key, byte[] encoded, int offset, int length) {
        sortKey.setLength(0);
        writer.append(key, source.wrap(encoded, offset, length), sortKey);
        return Bytes.hash(sortKey.array(), 0, sortKey.length()) * GOLDEN_RATIO >>> Byte.SIZE;
    }
}
