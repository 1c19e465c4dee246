package io.ringsort.codec.internal.keys;

import io.ringsort.codec.Codec;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ComparatorKeys;
import io.ringsort.codec.internal.DecodedOrder;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.codec.internal.KeySlots;
import io.ringsort.codec.internal.OpaqueOrder;
import io.ringsort.codec.internal.SortKeyOrder;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** What a job groups by: one value of each key, which decides the key's place first, its group, and its partition. */
public final class GroupKeys<T> {

    private final Codec<T> codec;
    private final Function<? super T, ?> function;
    private final KeyChain<T> chain;

    public GroupKeys(Codec<T> codec, Function<? super T, ?> function) {
        this.codec = codec;
        this.function = function;
        chain = new KeyChain<>(List.of(new KeyChain.Link<T>(function, null, false, false)));
    }

    private void append(T key, ByteSink out) {
        if (!chain.appendSortKey(key, out)) {
            throw new IllegalArgumentException(
                    "groupBy cannot take a " + function.apply(key).getClass().getName()
                            + ": it needs a string, a Text, a box, an enum, a BigDecimal, a BigInteger, a UUID or a value of java.time");
        }
    }

    /** Returns, for one thread, a hash that equal values share. */
    public SortKeyHash<T> newHash() {
        return new SortKeyHash<>((key, encoded, out) -> append(key, out));
    }

    /** Returns the order in which a group's keys are equal. */
    public KeyOrder grouping() {
        return KeyOrder.of(new DecodedOrder<>(codec, chain));
    }

    /** Returns the order by the value, and then by {@code within}. It is on the radix path if that one is. */
    @SuppressWarnings("unchecked") // the codec is checked
    public KeyOrder sorting(RawComparator within) {
        if (within instanceof DecodedOrder<?> decoded && decoded.codec() == codec) {
            return KeyOrder.of(new DecodedOrder<>(codec, before((Comparator<? super T>) decoded.order())));
        }
        KeyOrder rest = KeyOrder.sorting(codec, within);
        if (rest instanceof OpaqueOrder) {
            return new OpaqueOrder(count -> inTurn(grouping().newSlots(count), rest.newSlots(count)));
        }
        SortKeyOrder.Field field = SortKeyOrder.asField(within);
        return new SortKeyOrder(KeyLayout.writtenBy(codec), (key, out, last) -> {
            int start = key.position();
            int length = key.remaining();
            append(key.decodeReusing(codec), out);
            field.append(key.wrap(key.array(), start, length), out, last);
        });
    }

    private ComparatorKeys.Source<T> before(Comparator<? super T> within) {
        return new ComparatorKeys.Source<>() {
            @Override
            public int compare(T left, T right) {
                int order = chain.compare(left, right);
                return order != 0 ? order : within.compare(left, right);
            }

            @Override
            public boolean appendSortKey(T key, ByteSink out) {
                append(key, out);
                return within instanceof ComparatorKeys.Source<? super T> source && source.appendSortKey(key, out);
            }
        };
    }

    private static KeySlots inTurn(KeySlots first, KeySlots second) {
        return new KeySlots() {
            @Override
            public void load(int slot, byte[] bytes, int offset, int length) {
                first.load(slot, bytes, offset, length);
                second.load(slot, bytes, offset, length);
            }

            @Override
            public int compare(int left, int right) {
                int order = first.compare(left, right);
                return order != 0 ? order : second.compare(left, right);
            }
        };
    }
}
