package io.ringsort.table.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.input.Encodings;
import io.ringsort.table.internal.input.OpenInput;
import io.ringsort.table.internal.layout.SampleRow.Quotes;
import io.ringsort.table.internal.layout.TableFormat.Syntax;
import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.Footer;
import io.ringsort.table.internal.rows.Header;
import io.ringsort.table.internal.rows.LineEnd;
import io.ringsort.table.internal.rows.MissingWords;
import io.ringsort.table.internal.rows.Preamble;
import io.ringsort.table.internal.rows.Quoting;
import io.ringsort.table.internal.rows.RowCutter;
import io.ringsort.table.internal.rows.TableFile;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Settles the layout of one file, step by step, and leaves the file at its first row. */
final class LayoutReader {
    private static final int JSON_START_BYTES = 256;

    private final TableFormat format;
    private final OpenInput input;
    private final String file;
    private final Charset encoding;
    private final String byteOrderMark;
    private final LineEnd lineEnd;
    private final @Nullable Footer footer;
    private final FileStart start;

    /** Where the lines that the user has had skipped end, and the number of the next. */
    private final int skippedBytes;

    private final long firstLine;

    LayoutReader(TableFormat format, OpenInput input) {
        this.format = format;
        this.input = input;
        file = input.toString();
        encoding = Encodings.decode(input, format.encoding());
        byteOrderMark = readByteOrderMark(format, input);
        lineEnd = new FileStart(input).lineEnd(format.quoting() != Quoting.NONE);
        footer = format.footer() == null ? null : Footer.holdBack(input, format.footer(), lineEnd);
        start = new FileStart(input);
        int skip = format.skip() == null ? 0 : format.skip();
        skippedBytes = start.afterLines(0, skip, lineEnd);
        firstLine = skip + 1L;
    }

    private static String readByteOrderMark(TableFormat format, OpenInput input) {
        String first = new FileStart(input).text(0, 4);
        if (first.startsWith(Preamble.BYTE_ORDER_MARK)) {
            input.skip(Preamble.BYTE_ORDER_MARK.length());
            return Preamble.BYTE_ORDER_MARK;
        }
        if (first.contains("\0")
                && first.matches("[^\0]\0[^\0]\0|\0[^\0]\0[^\0]")
                && format.encoding() == null
                && !"\0".equals(format.separator())) {
            throw new TableException(input + " seems to be in UTF-16 with no byte order mark; if so, give --encoding "
                    + (first.charAt(0) == 0 ? "UTF-16BE" : "UTF-16LE"));
        }
        return "";
    }

    TableFile read() {
        if (format.syntax() == Syntax.LINES) {
            return withoutHeader(dialect(""), skippedBytes, firstLine, start.isBlankFrom(skippedBytes) ? 0 : 1, false);
        }
        refuseJson();
        List<Sample> samples = new ArrayList<>();
        for (String separator : SeparatorChoice.candidates(format, start)) {
            // The first sample has looked past any comments.
            if (!samples.isEmpty() && !start.contains(separator.charAt(0))) {
                continue;
            }
            Sample sample = start.sample(dialect(separator), skippedBytes, firstLine);
            if (sample.rows().isEmpty()) {
                return withoutValues(sample.dialect());
            }
            samples.add(sample);
        }
        SeparatorChoice separators = new SeparatorChoice(format, file, samples);
        List<KeyColumn> names = keysBeyond(Integer.MAX_VALUE);
        Sample sample = names.isEmpty() ? separators.byShape() : separators.byNames(names);
        if (names.isEmpty() && format.syntax() == Syntax.CSV && !Boolean.FALSE.equals(format.hasHeader())) {
            names = keysBeyond(widest(sample));
        }
        if (!names.isEmpty()) {
            HeaderByNames headers = new HeaderByNames(sample, names, file);
            SampleRow header = format.skip() == null ? headers.find() : headers.first();
            refuseRowsOfAnotherSeparator(sample, header, samples);
            return under(header, sample);
        }
        HeaderByShape shape = new HeaderByShape(sample, format, file);
        SampleRow first = shape.firstLine();
        return shape.isHeader(first) ? under(first, sample) : from(first, sample);
    }

    /** Its commas would pass for separators. */
    private void refuseJson() {
        if (format.separator() == null
                && start.text(skippedBytes, skippedBytes + JSON_START_BYTES).matches("(?s)\\{ *\"[^\"]*\" *:.*")) {
            throw new TableException(
                    file
                            + " seems to be JSON lines, which --jsonl reads, on every input; if it is CSV, name its separator with -t");
        }
    }

    private Dialect dialect(String separator) {
        return new Dialect(separator, format.quoting(), lineEnd, encoding);
    }

    /** Returns the keys that cannot be positions in a table of this width, and so are names. */
    private List<KeyColumn> keysBeyond(int width) {
        List<KeyColumn> names = new ArrayList<>();
        for (KeyColumn key : format.keys()) {
            int position = TableFormat.position(key);
            if (position < 0 || position >= width) {
                names.add(key);
            }
        }
        return names;
    }

    private static int widest(Sample sample) {
        int widest = 0;
        for (SampleRow row : sample.rows()) {
            widest = Math.max(widest, row.width());
        }
        return widest;
    }

    /** Short rows are allowed, so rows that all have another separator would pass for rows of one cell. */
    private void refuseRowsOfAnotherSeparator(Sample sample, SampleRow header, List<Sample> samples) {
        Sample rows = sample.below(header);
        if (header.width() == 1 || rows.rows().isEmpty() || widest(rows) > 1) {
            return;
        }
        for (Sample other : samples) {
            if (other.countOfWidth(header.width()) >= rows.rows().size()
                    && !other.dialect().equals(sample.dialect())) {
                throw new TableException(file + " has " + sample.dialect().shownSeparator() + " in its header, but "
                        + other.dialect().shownSeparator() + " in its rows");
            }
        }
    }

    /** The first lines hold no cell that is not empty, or the first does not end within sight. */
    private TableFile withoutValues(Dialect dialect) {
        if (start.isBlankFrom(skippedBytes)) {
            TableFile empty = withoutHeader(dialect, skippedBytes, firstLine, 0, false);
            input.skip(input.lookAhead(0));
            return empty;
        }
        if (!isRagged() && !Boolean.FALSE.equals(format.hasHeader())) {
            throw new TableException(file + " starts with no header: no line with a name in it ends within "
                    + (RowCutter.MAX_QUOTED_BYTES >> 20) + " MiB");
        }
        return withoutHeader(dialect, skippedBytes, firstLine, 1, true);
    }

    private TableFile from(SampleRow first, Sample sample) {
        List<SampleRow> above = sample.above(first).rows();
        Sample rows = above.isEmpty() ? sample : sample.below(above.get(above.size() - 1));
        int width = isRagged() ? Math.max(first.width(), rows.usualWidth()) : rows.usualWidth();
        return above.isEmpty()
                ? withoutHeader(sample.dialect(), skippedBytes, firstLine, width, isRagged())
                : withoutHeader(sample.dialect(), first.start(), first.line(), width, isRagged());
    }

    private boolean isRagged() {
        return format.ragged() || (format.syntax() == Syntax.FIELDS && format.hasHeader() == null);
    }

    private TableFile withoutHeader(Dialect dialect, int offset, long line, int width, boolean ragged) {
        List<Integer> columns = new ArrayList<>();
        for (KeyColumn key : format.keys()) {
            columns.add(TableFormat.position(key));
        }
        Preamble preamble = new Preamble(byteOrderMark, wholeLines(0, offset), "", "");
        input.skip(offset);
        return new TableFile(input.input(), dialect, preamble, Header.NONE, columns, width, ragged, line, footer);
    }

    private TableFile under(SampleRow row, Sample sample) {
        if (row.quotes() == Quotes.BROKEN) {
            throw HeaderByNames.brokenHeader(file, row);
        }
        Dialect dialect = sample.dialect();
        Header header = start.header(dialect, row);
        refuseMixedLineEnds(header, row);
        List<Integer> columns = new ArrayList<>();
        for (KeyColumn key : format.keys()) {
            columns.add(columnOf(key, header));
        }
        if (format.subheader() == null) {
            refuseUnits(sample.below(row));
        }
        int subheader = format.subheader() == null ? 0 : format.subheader();
        int end = start.afterLines(row.end(), subheader, lineEnd);
        String meaning = String.join(dialect.separator(), header.names());
        Preamble preamble =
                new Preamble(byteOrderMark, start.text(0, row.start()), wholeLines(row.start(), end), meaning);
        input.skip(end);
        return new TableFile(
                input.input(),
                dialect,
                preamble,
                header,
                columns,
                row.width(),
                false,
                row.nextLine() + subheader,
                footer);
    }

    private String wholeLines(int from, int to) {
        String lines = start.text(from, to);
        return lines.isEmpty() || lines.charAt(lines.length() - 1) == lineEnd.terminator()
                ? lines
                : lines + lineEnd.text();
    }

    private int columnOf(KeyColumn key, Header header) {
        List<Integer> named =
                format.syntax() == Syntax.FIELDS ? List.of() : Header.columnsNamed(key.name(), header.names());
        if (named.size() > 1) {
            throw new TableException(file + " has " + named.size() + " columns named '" + key.name() + "': " + header
                    + "; give the position of one, such as " + (named.get(0) + 1));
        }
        if (named.isEmpty() && TableFormat.position(key) >= header.names().size()) {
            throw new TableException(file + " has no column " + key.name() + "; its columns are: " + header
                    + (header.names().size() == 1 ? "; -t names another separator" : ""));
        }
        return named.isEmpty() ? TableFormat.position(key) : named.get(0);
    }

    /** The rows on lines of the rarer kind would be taken for part of the header. */
    private void refuseMixedLineEnds(Header header, SampleRow row) {
        for (Text written : header.written()) {
            String name = new String(written.array(), written.offset(), written.length(), UTF_8).strip();
            if (!name.startsWith("\"") && (name.contains("\r") || name.contains("\n"))) {
                throw new TableException(file + ":" + row.line()
                        + ": the line ends are mixed: some lines end with CR alone, and some with LF");
            }
        }
    }

    /** A line of units has words over columns of figures, and nothing else. */
    private void refuseUnits(Sample rows) {
        if (rows.rows().isEmpty() || rows.rows().get(0).width() == 1) {
            return;
        }
        SampleRow first = rows.rows().get(0);
        boolean units = false;
        for (int column = 0; column < first.width(); column++) {
            String cell = first.cell(column);
            if (!cell.isEmpty()) {
                if (SampleRow.isFigure(cell) || rows.below(first).figuresIn(column) < 2) {
                    return;
                }
                // A dash is the unit of a plain number, unless it is one missing value among others.
                units |= !MissingWords.contains(cell) || (cell.equals("-") && first.filled() < first.width() - 1);
            }
        }
        if (units) {
            throw new TableException(file + ": " + first + " may hold the columns' units, or be a row:"
                    + " give --subheader 1 for the first, or --subheader 0 for the second");
        }
    }
}
