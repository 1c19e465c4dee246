package io.ringsort.cli.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of a delimited file, taken apart at the column to join on. A column in double quotes may hold the separator,
 * as in CSV.
 *
 * @param key the column's value, without the spaces and quotes around it
 * @param column the column as it was written
 * @param others the other columns as they were written, each with a separator in front
 */
record Row(Text key, Text column, Text others) {
    /** Returns null for a line that joins nothing: a blank one, or one with an empty key. Headers get that key. */
    static @Nullable Row parse(Text line, String separator, int keyColumn, boolean isHeader) {
        // Latin-1 makes each byte a char, so that bytes which are not UTF-8 survive.
        String chars = new String(line.array(), line.offset(), line.length(), ISO_8859_1);
        if (chars.isBlank()) {
            return null;
        }
        String between = new String(separator.getBytes(UTF_8), ISO_8859_1);
        List<String> columns = split(chars, between);
        if (keyColumn > columns.size()) {
            throw new IllegalArgumentException("cannot join on column " + keyColumn + " of a line that has "
                    + columns.size() + "; is its separator '" + separator.replace("\t", "\\t") + "'?");
        }
        String column = columns.remove(keyColumn - 1);
        String bare = column.strip();
        String key = bare.startsWith("\"") && closingQuote(bare, 0) == bare.length() - 1
                ? bare.substring(1, bare.length() - 1).replace("\"\"", "\"")
                : bare;
        String others = columns.isEmpty() ? "" : between + String.join(between, columns);
        return key.isEmpty() && !isHeader ? null : new Row(bytes(isHeader ? "" : key), bytes(column), bytes(others));
    }

    private static List<String> split(String line, String separator) {
        List<String> columns = new ArrayList<>();
        int start = 0;
        while (true) {
            int end = line.indexOf(separator, line.startsWith("\"", start) ? closingQuote(line, start) : start);
            columns.add(line.substring(start, end < 0 ? line.length() : end));
            if (end < 0) {
                return columns;
            }
            start = end + separator.length();
        }
    }

    private static int closingQuote(String line, int opening) {
        int quote = line.indexOf('"', opening + 1);
        while (quote >= 0 && line.startsWith("\"\"", quote)) {
            quote = line.indexOf('"', quote + 2);
        }
        if (quote < 0) {
            throw new IllegalArgumentException("a quote is not closed; a column cannot go on to the next line");
        }
        return quote;
    }

    private static Text bytes(String chars) {
        return new Text().wrap(chars.getBytes(ISO_8859_1), 0, chars.length());
    }

    /** Returns the whole row, with the key's column first. */
    Text keyFirst() {
        byte[] bytes = Arrays.copyOf(column.array(), column.length() + others.length());
        System.arraycopy(others.array(), 0, bytes, column.length(), others.length());
        return new Text().wrap(bytes, 0, bytes.length);
    }
}
