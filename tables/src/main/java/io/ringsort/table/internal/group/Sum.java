package io.ringsort.table.internal.group;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.table.internal.columns.Cells;
import io.ringsort.table.internal.columns.Decimal;
import java.math.BigDecimal;
import java.math.MathContext;

/** The sum of a column, or its mean. The state is a {@link Decimal}, and for a mean then the number of values as a VLong. */
final class Sum implements Accumulator {
    private static final MathContext MEAN_DIGITS = MathContext.DECIMAL64;

    private final int column;
    private final boolean isMean;
    private final char point;
    private final Decimal sum = new Decimal();
    private final Decimal term = new Decimal();

    Sum(int column, boolean isMean, char point) {
        this.column = column;
        this.isMean = isMean;
        this.point = point;
    }

    @Override
    public void start(Cells row, long position, ByteSink state) {
        row.readNumber(column, sum);
        sum.write(state);
        if (isMean) {
            state.writeVLong(sum.isNone() ? 0 : 1);
        }
    }

    @Override
    public void fold(ByteSource one, ByteSource other, ByteSink state) {
        sum.read(one).add(term.read(other));
        sum.write(state);
        if (isMean) {
            state.writeVLong(one.readVLong() + other.readVLong());
        }
    }

    @Override
    public void print(ByteSource state, ByteSink value) {
        sum.read(state);
        long count = isMean ? state.readVLong() : 0;
        if (count > 0) {
            sum.set(mean(sum.get(), BigDecimal.valueOf(count)).stripTrailingZeros());
        }
        sum.print(point, value);
    }

    /** Rounds to 16 digits, but to no fewer places than the values have. */
    private static BigDecimal mean(BigDecimal total, BigDecimal count) {
        BigDecimal mean = total.divide(count, MEAN_DIGITS);
        return mean.scale() >= total.scale() ? mean : total.divide(count, total.scale(), MEAN_DIGITS.getRoundingMode());
    }
}
