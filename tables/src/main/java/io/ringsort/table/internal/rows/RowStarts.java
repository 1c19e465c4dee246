package io.ringsort.table.internal.rows;

import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.internal.input.InputLines;
import io.ringsort.table.internal.input.OpenInput;
import java.util.function.LongFunction;

/**
 * Finds where a row starts in the middle of a file, without reading all that is before it. A line may start inside quotes or outside,
 * so both readings are followed from some way back. Mostly one soon breaks the rules, or they come to agree. If not, it looks further
 * back, at worst to the first row.
 *
 * <p>If the true reading breaks the rules, the answer may be wrong, but whoever reads the rows before it then fails.
 */
public final class RowStarts {
    /** The third look, at 17 MiB, is longer than a quote may stay open, and so settles a file that has no quotes. */
    private static final int FIRST_LOOK_BYTES = 68 << 10;

    private static final int GROWTH = 16;
    private static final long UNSETTLED = -1;

    private final Dialect dialect;
    private final long firstRow;
    private final LongFunction<OpenInput> file;
    private final RowIndex index;

    /** Takes a file that is in UTF-8, and has no escapes.
     *
     * @param file opens it at an offset
     */
    public RowStarts(Dialect dialect, long firstRow, LongFunction<OpenInput> file) {
        this.dialect = dialect;
        this.firstRow = firstRow;
        this.file = file;
        index = new RowIndex(dialect);
    }

    /** Returns the offset of the first row that starts at {@code offset} or later, or one that is not before the file's end. */
    public long from(long offset) {
        long start = offset <= firstRow ? firstRow : UNSETTLED;
        for (long back = FIRST_LOOK_BYTES; start == UNSETTLED; back *= GROWTH) {
            long from = Math.max(firstRow, offset - back);
            try (InputLines lines =
                    new InputLines(file.apply(from), dialect.lineEnd().terminator(), bytes -> {})) {
                start = search(lines, from, offset);
            }
        }
        return start;
    }

    private long search(InputLines lines, long from, long offset) {
        long at = from;
        if (from > firstRow && lines.next()) {
            at += lines.end() - lines.start() + 1;
        }
        // Which states the line at hand may start in.
        boolean outside = true;
        boolean inside = from > firstRow && dialect.quoting() != Quoting.NONE;
        long lastQuote = at;
        while (inside || (outside && at < offset)) {
            if (outside && at >= offset) {
                return UNSETTLED;
            }
            if (!lines.next()) {
                return Long.MAX_VALUE;
            }
            at += lines.end() - lines.start() + 1;
            if (Bytes.indexOf(lines.array(), lines.start(), lines.end(), (byte) '"') < 0) {
                inside &= at - lastQuote <= RowCutter.MAX_QUOTED_BYTES;
            } else {
                State one = outside ? after(lines, false) : State.BROKEN;
                State other = inside ? after(lines, true) : State.BROKEN;
                outside = one == State.OUTSIDE || other == State.OUTSIDE;
                inside = one == State.INSIDE || other == State.INSIDE;
                lastQuote = at;
            }
        }
        return outside ? at : Long.MAX_VALUE;
    }

    private enum State {
        OUTSIDE,
        INSIDE,
        BROKEN
    }

    private State after(InputLines line, boolean startsQuoted) {
        index.scanLine(line.array(), line.start(), line.end(), startsQuoted);
        return index.fault() != null ? State.BROKEN : index.endsQuoted() ? State.INSIDE : State.OUTSIDE;
    }
}
