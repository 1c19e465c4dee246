package io.ringsort.internal;

import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Fold;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Folds values as objects. The result so far stays an object until the key's last value. */
public final class CodecFold<V> implements Fold {
    private final Codec<V> codec;
    private final BinaryOperator<V> operator;
    private final ByteSource source = new ByteSource();
    private @Nullable V result;

    public CodecFold(Codec<V> codec, BinaryOperator<V> operator) {
        this.codec = codec;
        this.operator = operator;
    }

    @Override
    public void start(RecordView first) {
        result = valueOf(first);
    }

    @Override
    public void add(RecordView next) {
        result = operator.apply(result(), valueOf(next));
    }

    @Override
    public void finish(ByteSink value) {
        value.encode(codec, result());
    }

    @Override
    public int wordBytes() {
        return codec == Codecs.LONG || codec == Codecs.DOUBLE ? Long.BYTES : codec == Codecs.INT ? Integer.BYTES : -1;
    }

    /** Counts and sums are the commonest values. Here their boxes never leave the method, so none is allocated. */
    @Override
    @SuppressWarnings("unchecked") // the codec says what V is
    public long foldWords(long earlier, long later) {
        if (codec == Codecs.LONG) {
            return checked(((BinaryOperator<Long>) operator).apply(earlier, later));
        }
        if (codec == Codecs.INT) {
            int both = checked(((BinaryOperator<Integer>) operator)
                    .apply((int) (earlier >> Integer.SIZE), (int) (later >> Integer.SIZE)));
            return (long) both << Integer.SIZE;
        }
        double both = checked(((BinaryOperator<Double>) operator)
                .apply(Double.longBitsToDouble(earlier), Double.longBitsToDouble(later)));
        return Double.doubleToLongBits(both);
    }

    private V result() {
        return checked(result);
    }

    private static <T> T checked(@Nullable T folded) {
        return Objects.requireNonNull(folded, "the combiner returned null");
    }

    private V valueOf(RecordView record) {
        return source.decode(codec, record.array(), record.valueOffset(), record.valueLength());
    }
}
