package io.ringsort.cli.columns;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.table.Row;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One {@code --by}. An empty cell goes last in either direction, and the others pay no byte for that:
 *
 * <pre>
 * empty                        | FF FF |
 * a key that starts with FF    | FF 00 | the rest of it |
 * any other                    | the key of its type, inverted if it is reversed |
 * </pre>
 */
public final class Column {
    private static final Pattern SYNTAX = Pattern.compile("(?s)(.+?)(?::([nfhVr]*))??(?::date=(.*))?");
    private static final byte LAST = (byte) 0xff;
    private static final int MAX_SHOWN_CHARS = 100;

    private final String name;
    private final CellType type;
    private final int inverted;

    private Column(String name, CellType type, boolean reversed) {
        this.name = name;
        this.type = type;
        inverted = reversed ? 1 : 0;
    }

    /**
     * Reads {@code NAME[:LETTERS][:date=PATTERN]}.
     *
     * @param flags the letters of the command's flags: {@code r} turns the column round, and the others type one that has no type
     */
    public static Column parse(String text, String flags, boolean decimalComma) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new CommandException("--by needs the name of a column");
        }
        String letters = parts.group(2) == null ? "" : parts.group(2);
        String kind = letters.replace("r", "");
        String datePattern = parts.group(3);
        CellType type = typeOf(
                kind.isEmpty() && datePattern == null ? flags.replace("r", "") : kind, datePattern, decimalComma);
        if (type == null) {
            throw new CommandException("--by " + text + " has more than one type; only f and V go together");
        }
        return new Column(parts.group(1), type, letters.contains("r") != flags.contains("r"));
    }

    private static @Nullable CellType typeOf(String letters, @Nullable String datePattern, boolean decimalComma) {
        if (datePattern != null) {
            return letters.isEmpty() ? new Dates(datePattern) : null;
        }
        return switch (letters) {
            case "", "f", "V", "fV", "Vf" -> new Words(letters);
            case "n" -> new Decimals(decimalComma);
            case "h" -> new Sizes(decimalComma);
            default -> null;
        };
    }

    public String name() {
        return name;
    }

    /** Appends the sort key of a cell of {@code row}, whose array has slack. */
    void append(Text cell, Row row, ByteSink out) {
        byte[] bytes = cell.array();
        int from = cell.offset();
        int to = from + cell.length();
        if (from < to && (bytes[from] == ' ' || bytes[to - 1] == ' ') && !type.keepsBlanks()) {
            while (from < to && bytes[from] == ' ') {
                from++;
            }
            while (from < to && bytes[to - 1] == ' ') {
                to--;
            }
        }
        if (from == to) {
            appendEmpty(out);
            return;
        }
        int start = out.length();
        if (!type.append(bytes, from, to, out)) {
            throw refuse("'" + shown(cell.toString()) + "'", row);
        }
        PrefixFree.invertIf(inverted, out, start);
        if (out.array()[start] == LAST) {
            escape(out, start);
        }
    }

    static void appendEmpty(ByteSink out) {
        out.write(LAST);
        out.write(LAST);
    }

    private static void escape(ByteSink out, int start) {
        byte[] key = out.reserve(1);
        System.arraycopy(key, start + 1, key, start + 2, out.length() - start - 1);
        key[start + 1] = 0;
        out.setLength(out.length() + 1);
    }

    CommandException refuse(String found, Row row) {
        return row.error("in the column '" + name + "', " + found + " is not " + type.expectation());
    }

    private static String shown(String value) {
        return value.length() > MAX_SHOWN_CHARS ? value.substring(0, MAX_SHOWN_CHARS) + "..." : value;
    }
}
