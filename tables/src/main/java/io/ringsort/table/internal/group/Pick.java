package io.ringsort.table.internal.group;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.table.internal.columns.Cells;
import java.util.Arrays;

/**
 * The value of the row that ranks first, which gives a minimum, a maximum, a first and a last alike. A rank ends with the row's
 * position, so no two tie, and the order of folding does not count.
 *
 * <pre>
 * | length of the rank: VInt | rank | length of the value: VInt | value |       both empty if there is no value
 * </pre>
 */
final class Pick implements Accumulator {
    enum Rule {
        MIN,
        MAX,
        FIRST,
        LAST
    }

    private final int column;
    private final Rule rule;
    private final ByteSink rank = new ByteSink();

    Pick(int column, Rule rule) {
        this.column = column;
        this.rule = rule;
    }

    @Override
    public void start(Cells row, long position, ByteSink state) {
        rank.setLength(0);
        if (!row.appendKey(column, rank)) {
            state.writeShort(0);
            return;
        }
        if (rule == Rule.MAX) {
            PrefixFree.invert(rank, 0);
        } else if (rule != Rule.MIN) {
            rank.setLength(0);
        }
        rank.writeLong(rule == Rule.LAST ? ~position : position);
        write(rank, row.value(column), state);
    }

    static void write(ByteSink rank, Text value, ByteSink state) {
        state.writeVLong(rank.length());
        state.write(rank.array(), 0, rank.length());
        state.writeText(value);
    }

    @Override
    public void fold(ByteSource one, ByteSource other, ByteSink state) {
        int oneStart = one.position();
        int oneLength = one.readVInt();
        int oneRank = one.take(oneLength);
        one.take(one.readVInt());
        int otherStart = other.position();
        int otherLength = other.readVInt();
        int otherRank = other.take(otherLength);
        other.take(other.readVInt());
        boolean keepsOne = otherLength == 0
                || (oneLength > 0
                        && Arrays.compareUnsigned(
                                        one.array(),
                                        oneRank,
                                        oneRank + oneLength,
                                        other.array(),
                                        otherRank,
                                        otherRank + otherLength)
                                < 0);
        ByteSource kept = keepsOne ? one : other;
        int start = keepsOne ? oneStart : otherStart;
        state.write(kept.array(), start, kept.position() - start);
    }

    @Override
    public void print(ByteSource state, ByteSink value) {
        int length = skipToValue(state);
        value.write(state.array(), state.take(length), length);
    }

    /** Returns the length of the value. */
    static int skipToValue(ByteSource state) {
        state.take(state.readVInt());
        return state.readVInt();
    }
}
