package io.ringsort.table.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.internal.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds where rows and their cells end in raw bytes, by RFC 4180. It marks the separators, quotes and line ends of 64 bytes
 * at a time, and looks only at those. A quote opens a cell only if nothing but blanks is before it there.
 *
 * <p>The index is one int for each cell: the offset of the separator after it, or the complement of the offset of its row's
 * end. Every thread has one, so it must stay small even when the rows are.
 *
 * <p>Bytes that break the rules end the scan and are no error yet, since the scan may have started inside a quoted cell.
 */
final class RowIndex {
    static final String QUOTES_HINT = "; if quotes mean nothing in this file, give --no-quotes";
    private static final String BACKSLASH_HINT = "; if \\\" is a quote in this file, give --backslash-escapes";

    private static final int WINDOW = Long.SIZE;
    private static final int STOPPED = Integer.MAX_VALUE;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    /** Multiplying by this gathers the top bits of eight bytes in the top byte. */
    private static final long GATHER = 0x0002040810204081L;

    private final byte[] separator;
    private final byte terminator;
    private final Quoting quoting;
    private final boolean escapes;

    // A dialect that has none has its terminator here, which is always tested first.
    private final byte separatorStart;
    private final byte quote;

    private int[] cellEnds = new int[2 * WINDOW];

    // Of the whole rows.
    private int wholeCells;
    private int wholeLines;
    private int wholeEnd;

    private @Nullable String fault;

    // Of the scan in progress.
    private byte[] bytes = {};
    private int limit;
    private boolean oneRow;
    private int cellCount;
    private int lines;
    private int cellStart;
    private boolean quoted;

    /** Whether the open quote has hidden a separator or a line end. */
    private boolean hiding;

    /** Whether any has, in this scan. */
    private boolean quotedBounds;

    /** Whether the row has had a backslash before a quote that it does not escape. */
    private boolean backslashBeforeQuote;

    /** Marks before this offset have been dealt with. */
    private int resume;

    RowIndex(Dialect dialect) {
        separator = dialect.separator().getBytes(UTF_8);
        terminator = dialect.lineEnd().terminator();
        quoting = dialect.quoting();
        escapes = quoting == Quoting.BACKSLASH;
        separatorStart = separator.length > 0 ? separator[0] : terminator;
        quote = quoting != Quoting.NONE ? (byte) '"' : terminator;
    }

    /** Indexes the whole rows of {@code [from, to)}, or only the first, in an array that has {@link Bytes#SLACK}. */
    void scan(byte[] array, int from, int to, boolean endsInput, boolean onlyFirst) {
        quoted = false;
        scanFrom(array, from, to, endsInput, onlyFirst);
    }

    /** Returns whether a row whose quote is open before {@code [0, to)} goes on after it. */
    boolean continuesThrough(byte[] array, int to) {
        quoted = true;
        hiding = true;
        scanFrom(array, 0, to, false, true);
        return resume != STOPPED;
    }

    /** Scans one line, without its end, for {@link #endsQuoted} and {@link #fault}. */
    void scanLine(byte[] array, int from, int to, boolean startsQuoted) {
        quoted = startsQuoted;
        hiding = true;
        scanFrom(array, from, to, false, false);
    }

    private void scanFrom(byte[] array, int from, int to, boolean endsInput, boolean onlyFirst) {
        bytes = array;
        limit = to;
        oneRow = onlyFirst;
        cellCount = 0;
        lines = 0;
        fault = null;
        quotedBounds = false;
        resume = from;
        startRow(from);
        for (int at = from; at < to && resume != STOPPED; at += WINDOW) {
            scanWindow(at);
        }
        if (endsInput && resume != STOPPED) {
            if (quoted) {
                stop("a quote is never closed");
            } else if (wholeEnd < to) {
                endRow(to, to);
            }
        }
    }

    private void scanWindow(int start) {
        makeRoomForWindow();
        for (long marks = marks(start); marks != 0; marks &= marks - 1) {
            int at = start + Long.numberOfTrailingZeros(marks);
            byte b = bytes[at];
            if (at < resume) {
                continue;
            }
            if (escapes && b == '\\') {
                passEscape(at);
            } else if (quoted) {
                passInsideQuotes(at, b);
            } else if (b == terminator) {
                lines++;
                endRow(at, at + 1);
            } else if (b == separatorStart && isSeparator(at)) {
                cellEnds[cellCount++] = at;
                cellStart = at + separator.length;
                resume = cellStart;
            } else if (b == quote) {
                passQuote(at);
            }
        }
    }

    private void passEscape(int at) {
        resume = at + 2;
        if (at + 1 < limit && bytes[at + 1] == terminator) {
            lines++;
        }
    }

    private void passQuote(int at) {
        if (startsCell(at)) {
            quoted = true;
            hiding = false;
        } else if (backslashBeforeQuote) {
            stop("a quote is in the middle of a cell");
        }
    }

    private void stop(String problem) {
        fault = problem + (backslashBeforeQuote ? BACKSLASH_HINT : QUOTES_HINT);
        resume = STOPPED;
    }

    private void makeRoomForWindow() {
        if (cellEnds.length - cellCount <= WINDOW) {
            cellEnds = Arrays.copyOf(cellEnds, cellEnds.length + cellEnds.length / 2 + WINDOW);
        }
    }

    /** Sets bit i if the byte at {@code start + i} may matter. A borrow can set one too many, which is then passed over. */
    private long marks(int start) {
        int count = Math.min(limit - start, WINDOW);
        long marks = 0;
        for (int done = 0; done < count; done += Long.BYTES) {
            long word = Bytes.getLittleEndianLong(bytes, start + done);
            long found = matches(word, terminator) | matches(word, separatorStart) | matches(word, quote);
            if (escapes) {
                found |= matches(word, (byte) '\\');
            }
            marks |= (found & HIGH_BITS) * GATHER >>> 56 << done;
        }
        return marks & -1L >>> WINDOW - count;
    }

    private static long matches(long word, byte value) {
        long difference = word ^ ONES * (value & 0xff);
        return (difference - ONES) & ~difference;
    }

    private boolean isSeparator(int at) {
        return separator.length == 1
                ? bytes[at] == separatorStart
                : Arrays.equals(bytes, at, Math.min(limit, at + separator.length), separator, 0, separator.length);
    }

    private boolean startsCell(int at) {
        int before = at;
        while (before > cellStart && isBlank(bytes[before - 1])) {
            before--;
        }
        return before == cellStart || (cellStart == wholeEnd && before == skipFileMarks(bytes, cellStart, before));
    }

    /** Passes over the Ctrl-Z and the byte order mark that are left where two files were put together. */
    static int skipFileMarks(byte[] bytes, int from, int to) {
        int at = from < to && bytes[from] == Row.END_OF_FILE ? from + 1 : from;
        boolean mark = bytes[at] == (byte) 0xef
                && to - at >= 3
                && bytes[at + 1] == (byte) 0xbb
                && bytes[at + 2] == (byte) 0xbf;
        return mark ? at + 3 : at;
    }

    /** Text after the closing quote makes the quotes part of the cell, unless its bounds would then be others. */
    private void passInsideQuotes(int at, byte b) {
        if (b == terminator) {
            lines++;
            hiding = true;
        } else if (b != quote) {
            hiding |= isSeparator(at);
        } else {
            boolean afterBackslash = quoting == Quoting.ASSUMED && at > 0 && bytes[at - 1] == '\\';
            backslashBeforeQuote |= afterBackslash;
            if (at + 1 < limit && bytes[at + 1] == quote) {
                resume = at + 2;
                return;
            }
            quoted = false;
            quotedBounds |= hiding;
            if ((hiding || afterBackslash) && !endsCell(at + 1)) {
                stop("a quoted cell goes on after its closing quote");
            }
        }
    }

    private boolean endsCell(int from) {
        for (int at = from; at < limit && bytes[at] != terminator && !isSeparator(at); at++) {
            if (!isBlank(bytes[at])) {
                return false;
            }
        }
        return true;
    }

    static boolean isBlank(byte b) {
        return b == ' ' || b == '\t' || b == '\r';
    }

    private void endRow(int lastCellEnd, int next) {
        cellEnds[cellCount++] = ~lastCellEnd;
        startRow(next);
        if (oneRow) {
            resume = STOPPED;
        }
    }

    private void startRow(int offset) {
        wholeCells = cellCount;
        wholeLines = lines;
        wholeEnd = offset;
        cellStart = offset;
        backslashBeforeQuote = false;
    }

    byte[] array() {
        return bytes;
    }

    /** Returns the number of cells in the whole rows. */
    int cells() {
        return wholeCells;
    }

    /** Returns the number of line ends in the whole rows. */
    int lines() {
        return wholeLines;
    }

    /** Returns the offset after the whole rows. */
    int end() {
        return wholeEnd;
    }

    /** Returns the offset after the bytes that were scanned. */
    int limit() {
        return limit;
    }

    /** Returns what is wrong with the row after the last whole one, if anything is. */
    @Nullable
    String fault() {
        return fault;
    }

    /** Returns whether the scan ended inside quotes. */
    boolean endsQuoted() {
        return quoted;
    }

    /** Returns whether a quoted cell has held a separator or a line end. */
    boolean hasQuotedBounds() {
        return quotedBounds;
    }

    /** Returns the first cell of the row that has {@code cell}. */
    int firstOfRow(int cell) {
        int first = cell;
        while (first > 0 && cellEnds[first - 1] >= 0) {
            first--;
        }
        return first;
    }

    /** Returns the last cell of the row that has {@code cell}. */
    int lastOfRow(int cell) {
        int last = cell;
        while (cellEnds[last] >= 0) {
            last++;
        }
        return last;
    }

    int cellEnd(int cell) {
        int end = cellEnds[cell];
        return end ^ end >> 31;
    }

    /** Returns where a cell starts that is not the first of its row. */
    int cellStart(int cell) {
        return cellEnds[cell - 1] + separator.length;
    }
}
