package io.ringsort.table.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.layout.SampleRow.Quotes;
import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.rows.LineEnd;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.rows.Row;
import io.ringsort.table.internal.rows.RowCutter;
import io.ringsort.table.internal.rows.RowProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The first bytes of an input, which are looked at and not consumed. It looks further where they hold too little. */
final class FileStart {
    /** Comments and blank lines do not count. */
    static final int MAX_ROWS = 100;

    private static final int MAX_COMMENTS = 10_000;

    /** A title, a header and a row, however long they are. */
    private static final int MIN_ROWS = 3;

    private static final int FIRST_LOOK_BYTES = 32 << 10;

    /** No name is longer, and a huge cell need not be copied. */
    private static final int MAX_CELL_BYTES = 4 << 10;

    private final OpenInput input;
    private int length;
    private boolean ended;

    FileStart(OpenInput input) {
        this.input = input;
        lookFurther();
    }

    /** Returns false if there is no more to see, or more than a row may have has been seen. */
    private boolean lookFurther() {
        if (ended || length > RowCutter.MAX_QUOTED_BYTES) {
            return false;
        }
        int wanted = Math.min(Math.max(FIRST_LOOK_BYTES, 4 * length), RowCutter.MAX_QUOTED_BYTES + 1);
        length = input.lookAhead(wanted);
        ended = length < wanted;
        return true;
    }

    /** Returns the bytes of {@code [from, to)} that there are, in Latin-1. */
    String text(int from, int to) {
        return new String(input.ahead(), from, Math.min(to, length) - from, ISO_8859_1);
    }

    boolean contains(char ascii) {
        return Bytes.indexOf(input.ahead(), 0, length, (byte) ascii) >= 0;
    }

    /** Returns whether the input has nothing but blanks from {@code from} on. */
    boolean isBlankFrom(int from) {
        for (int at = from; at < length || (lookFurther() && at < length); at++) {
            if ((input.ahead()[at] & 0xff) > ' ') {
                return false;
            }
        }
        return ended;
    }

    LineEnd lineEnd(boolean quotes) {
        while (!contains('\n') && !hasInnerReturn() && lookFurther()) {
            // The first line is longer than what has been seen.
        }
        return LineEnd.of(input.ahead(), length, quotes);
    }

    private boolean hasInnerReturn() {
        return Bytes.indexOf(input.ahead(), 0, length - 1, (byte) '\r') >= 0;
    }

    /** Returns the offset after {@code count} lines from {@code from} on, or after all that there are. */
    int afterLines(int from, int count, LineEnd lineEnd) {
        int at = from;
        for (int passed = 0; passed < count && !(ended && at == length); ) {
            int end = Bytes.indexOf(input.ahead(), at, length, lineEnd.terminator());
            if (end >= 0 || ended) {
                at = end >= 0 ? end + 1 : length;
                passed++;
            } else if (!lookFurther()) {
                throw new TableException(input + " has more than " + (RowCutter.MAX_QUOTED_BYTES >> 20)
                        + " MiB before its first row ends, which is the limit");
            }
        }
        return at;
    }

    /** Reads the first rows from an offset on, which is the start of the line {@code firstLine}. */
    Sample sample(Dialect dialect, int from, long firstLine) {
        RowProbe probe = new RowProbe(input.input(), dialect);
        List<SampleRow> rows = new ArrayList<>();
        int counted = 0;
        boolean inTable = false;
        long line = firstLine;
        for (int at = from; counted < MAX_ROWS && rows.size() < MAX_COMMENTS && !(ended && at == length); ) {
            int lineEnd =
                    Bytes.indexOf(input.ahead(), at, length, dialect.lineEnd().terminator());
            // A quote in a comment opens no cell of several lines.
            int to = lineEnd >= 0 && input.ahead()[at] == '#' && !inTable ? lineEnd + 1 : length;
            Row row = probe.read(input.ahead(), at, to, ended || to < length);
            if (row == null && !probe.wasMalformed()) {
                if (counted >= MIN_ROWS || (inTable && lineEnd >= 0)) {
                    break;
                }
                if (lookFurther()) {
                    continue;
                }
                if (lineEnd < 0) {
                    break;
                }
            }
            SampleRow read = row != null
                    ? copy(row, probe, at, line, Quotes.SOUND)
                    : withoutQuotes(dialect, at, lineEnd < 0 ? length : lineEnd + 1, line);
            if (!String.join("", read.cells()).isEmpty()) {
                rows.add(read);
                counted += read.isComment() ? 0 : 1;
                inTable |= !read.isComment() && read.filled() > 1;
            }
            at = read.end();
            line = read.nextLine();
        }
        return new Sample(dialect, rows);
    }

    private SampleRow withoutQuotes(Dialect dialect, int from, int to, long line) {
        RowProbe probe = new RowProbe(
                input.input(), new Dialect(dialect.separator(), Quoting.NONE, dialect.lineEnd(), dialect.encoding()));
        Row row = Objects.requireNonNull(probe.read(input.ahead(), from, to, true));
        return copy(row, probe, from, line, Quotes.BROKEN);
    }

    private static SampleRow copy(Row row, RowProbe probe, int start, long line, Quotes assumed) {
        Quotes quotes = assumed;
        List<String> cells = new ArrayList<>(row.cells());
        for (int cell = 0; cell < row.cells(); cell++) {
            int written = Row.trim(row.written(cell)).length();
            Text value = row.value(cell);
            if (quotes == Quotes.SOUND && value.length() == written && value.indexOf((byte) '"', 0) >= 0) {
                quotes = Quotes.STRAY;
            }
            cells.add(Header.normal(
                    new String(value.array(), value.offset(), Math.min(value.length(), MAX_CELL_BYTES), UTF_8)));
        }
        return new SampleRow(cells, start, probe.end(), line, line + probe.lines(), quotes);
    }

    /** Reads a row of a sample again, whole. */
    Header header(Dialect dialect, SampleRow row) {
        RowProbe probe = new RowProbe(input.input(), dialect);
        return Header.of(Objects.requireNonNull(probe.read(input.ahead(), row.start(), row.end(), true)));
    }
}
