package io.ringsort.cli.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.input.OpenInput;
import io.ringsort.codec.internal.Bytes;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks at the start of one file for its line ends, its header and its separator, and leaves it at the first row. */
final class TopReader {
    /** Blank ones do not count. */
    private static final int MAX_HEADER_LINE = 20;

    private static final int FIRST_LOOK_BYTES = 4 << 10;

    /** The row that starts on a line, read under one separator. */
    private record Candidate(Dialect dialect, Header header, int start, int end, long nextLine) {}

    private final TableFormat format;
    private final OpenInput input;
    private int length;
    private boolean ended;
    private String byteOrderMark = "";
    private byte terminator = '\n';
    private boolean crlf;

    /** The line that is being looked at. */
    private int lineStart;

    private long line = 1;

    TopReader(TableFormat format, OpenInput input) {
        this.format = format;
        this.input = input;
    }

    Table read() {
        lookFurther();
        readByteOrderMark();
        findLineEnd();
        Dialect first = dialect(format.separators.get(0));
        if (!skipBlankLines()) {
            input.skip(length);
            return Table.bare(input.input(), first);
        }
        if (!format.names.isEmpty()) {
            Candidate found = findHeader();
            return under(
                    found,
                    format.names.stream()
                            .map(name -> found.header().onlyColumnNamed(name, input.toString()))
                            .toList());
        }
        Candidate row = first.separator().isEmpty() ? null : readRow(first);
        if (format.hasHeader) {
            return under(checkedAsHeader(row), format.columns);
        }
        int width = row == null ? 1 : row.header().names().size();
        Top top = new Top(byteOrderMark, "", "", "");
        return new Table(input.input(), first, crlf, top, Header.NONE, format.columns, width, 1);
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

    private String text(int from, int to) {
        return new String(input.ahead(), from, to - from, ISO_8859_1);
    }

    private void readByteOrderMark() {
        String start = text(0, Math.min(length, 4));
        if (start.startsWith(Top.BYTE_ORDER_MARK)) {
            byteOrderMark = Top.BYTE_ORDER_MARK;
            input.skip(byteOrderMark.length());
            length -= byteOrderMark.length();
        } else if (start.matches("(?s)(\u00ff\u00fe|\u00fe\u00ff).*|[^\0]\0[^\0]\0|\0[^\0]\0[^\0]")
                && !format.separators.contains("\0")) {
            throw new CommandException(input + " is in UTF-16; convert it first, as with: iconv -f UTF-16 -t UTF-8");
        }
    }

    /** Some programs write two CRs before each LF. */
    private void findLineEnd() {
        int end = 0;
        while (has(end) && input.ahead()[end] != '\n' && input.ahead()[end] != '\r') {
            end++;
        }
        int afterReturns = end;
        while (has(afterReturns) && input.ahead()[afterReturns] == '\r') {
            afterReturns++;
        }
        if (afterReturns > end) {
            crlf = has(afterReturns) && input.ahead()[afterReturns] == '\n';
            terminator = (byte) (crlf ? '\n' : '\r');
        }
    }

    private boolean has(int offset) {
        return offset < length || (lookFurther() && offset < length);
    }

    /** Returns false if the file has nothing else. */
    private boolean skipBlankLines() {
        for (int at = lineStart; has(at); at++) {
            if (input.ahead()[at] == terminator) {
                lineStart = at + 1;
                line++;
            } else if (!RowIndex.isBlank(input.ahead()[at])) {
                return true;
            }
        }
        return !ended;
    }

    private boolean nextLine() {
        int end;
        while ((end = Bytes.indexOf(input.ahead(), lineStart, length, terminator)) < 0) {
            if (!lookFurther()) {
                return false;
            }
        }
        lineStart = end + 1;
        line++;
        return skipBlankLines();
    }

    private Dialect dialect(String separator) {
        return new Dialect(separator, format.quotes, terminator);
    }

    /** Returns null if the line starts no well-formed row. */
    private @Nullable Candidate readRow(Dialect dialect) {
        RowIndex index = new RowIndex(dialect);
        do {
            index.scan(input.ahead(), lineStart, length, ended, true);
        } while (index.cells() == 0 && index.fault() == null && lookFurther());
        Row row = new Row(Table.bare(input.input(), dialect), index);
        row.rewind(lineStart, line);
        return index.cells() > 0 && row.next()
                ? new Candidate(dialect, Header.of(row), lineStart, index.end(), line + index.lines())
                : null;
    }

    private Candidate findHeader() {
        Comparator<Header> likelihood = Comparator.comparingLong(
                        (Header header) -> -missingFrom(header).size())
                .thenComparingLong(Header::countNamed);
        Header likeliest = Header.NONE;
        int tried = 0;
        do {
            for (String separator : format.separators) {
                Candidate row = readRow(dialect(separator));
                if (row != null && missingFrom(row.header()).isEmpty()) {
                    return row;
                }
                if (row != null && likelihood.compare(row.header(), likeliest) > 0) {
                    likeliest = row.header();
                }
            }
        } while (++tried < MAX_HEADER_LINE && nextLine());
        throw new CommandException(
                input + " has no column '" + missingFrom(likeliest).get(0) + "' in its first "
                        + MAX_HEADER_LINE + " lines"
                        + (likeliest.names().isEmpty() ? Row.QUOTES_HINT : "; its columns are: " + likeliest)
                        + (likeliest.names().size() == 1 ? "; -t names another separator" : ""));
    }

    private List<String> missingFrom(Header header) {
        return format.names.stream()
                .filter(name -> header.columnsNamed(name).isEmpty())
                .toList();
    }

    /** A title of one cell shows when a row is wider. One that a spreadsheet has filled up with separators would not. */
    private Candidate checkedAsHeader(@Nullable Candidate row) {
        if (row == null) {
            throw new CommandException(input + ":" + line + ": the header's quotes do not match" + Row.QUOTES_HINT);
        }
        List<String> names = row.header().names();
        boolean onlyFirst = row.header().countNamed() == (names.get(0).isEmpty() ? 0 : 1);
        if ((names.size() > 1 && onlyFirst)
                || names.get(0).startsWith("# ")
                || names.get(0).startsWith("sep=")) {
            throw new CommandException(input + ":" + line + ": '" + names.get(0)
                    + "' looks like a title or a comment, and a header under one is found only by its names");
        }
        return row;
    }

    private Table under(Candidate row, List<Integer> columns) {
        String header = text(row.start(), row.end());
        if (header.charAt(header.length() - 1) != terminator) {
            header += crlf ? "\r\n" : String.valueOf((char) terminator);
        }
        String meaning = String.join(row.dialect().separator(), row.header().names());
        Top top = new Top(byteOrderMark, text(0, row.start()), header, meaning);
        input.skip(row.end());
        int width = row.header().names().size();
        return new Table(input.input(), row.dialect(), crlf, top, row.header(), columns, width, row.nextLine());
    }
}
