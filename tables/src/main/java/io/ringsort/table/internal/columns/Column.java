package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.layout.KeyColumn;
import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.MissingWords;
import io.ringsort.table.internal.rows.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column that rows are sorted or joined by. An empty cell goes last in either direction, and the others pay no byte for that:
 *
 * <pre>
 * empty                        | FF FF |
 * a key that starts with FF    | FF 00 | the rest of it |
 * any other                    | the key of its type, inverted if it is reversed |
 * </pre>
 */
public final class Column implements KeyColumn {
    private static final byte LAST = (byte) 0xff;
    private static final int MAX_SHOWN_CHARS = 100;

    private final ColumnSpec spec;
    private final CellType type;
    private final boolean isText;
    private final int inverted;

    /** Null if there are none, which is quicker to test. */
    private final @Nullable Set<Text> nulls;

    private Column(ColumnSpec spec, CellType type, int inverted, @Nullable Set<Text> nulls) {
        this.spec = spec;
        this.type = type;
        isText = type.isText();
        this.inverted = inverted;
        this.nulls = nulls;
    }

    /**
     * Reads the value of a {@code --by}.
     *
     * @param flags the letters of the command's flags: {@code r} turns the column round, and the others type one that has no type
     */
    public static Column parse(String text, String flags, ValueStyle style) {
        ColumnSpec spec = ColumnSpec.parse("--by", text);
        String kind = spec.letters().replace("r", "");
        CellType type = typeOf(kind.isEmpty() && !spec.isDate() ? flags.replace("r", "") : kind, spec, style);
        if (type == null) {
            throw new TableException("--by " + text + " has more than one type; only f and V go together");
        }
        return new Column(spec, type, spec.letters().contains("r") != flags.contains("r") ? 1 : 0, nullsOf(style));
    }

    /** Returns a column of text that was named with {@code flag}. */
    public static Column ofText(String flag, String name, ValueStyle style) {
        return new Column(ColumnSpec.ofName(flag, name), new Words("", style.language()), 0, nullsOf(style));
    }

    private static @Nullable CellType typeOf(String letters, ColumnSpec spec, ValueStyle style) {
        if (spec.isDate()) {
            return letters.isEmpty() ? new Dates(spec.datePattern()) : null;
        }
        return switch (letters) {
            case "", "f", "V", "fV", "Vf" -> new Words(letters, style.language());
            case "n" -> new Numbers(NumberStyle.of(style));
            case "h" -> new Sizes(NumberStyle.of(style));
            default -> null;
        };
    }

    private static @Nullable Set<Text> nullsOf(ValueStyle style) {
        Set<Text> nulls = new HashSet<>();
        for (String word : style.nulls()) {
            nulls.add(Text.of(word));
        }
        return nulls.isEmpty() ? null : nulls;
    }

    /** Returns this column as it is read in a file of {@code dialect}. */
    public Column in(Dialect dialect) {
        return dialect.separator().equals(",") ? new Column(spec, type.amongCommas(), inverted, nulls) : this;
    }

    @Override
    public String name() {
        return spec.name();
    }

    @Override
    public boolean isTyped() {
        return !isText;
    }

    @Override
    public boolean accepts(String cell) {
        return (nulls != null && nulls.contains(Text.of(cell))) || type.appendJsonString(cell, new ByteSink());
    }

    @Override
    public String suggestSpelling(List<String> names) {
        return spec.suggestSpelling(names);
    }

    /** Appends the sort key of a cell of {@code row}, whose array has slack, and returns false if the cell is empty. */
    public boolean append(Text cell, Row row, ByteSink out) {
        if (!isText) {
            Row.trim(cell);
        }
        byte[] bytes = cell.array();
        int from = cell.offset();
        int to = from + cell.length();
        if (from == to || (nulls != null && nulls.contains(cell)) || (!isText && isMissingWord(bytes, from, to))) {
            appendEmpty(out);
            return false;
        }
        int start = out.length();
        if (!type.append(bytes, from, to, out)) {
            throw refuse(cell.toString(), row);
        }
        finishKey(out, start);
        return true;
    }

    private static boolean isMissingWord(byte[] cell, int from, int to) {
        return (cell[to - 1] < '0' || cell[to - 1] > '9')
                && to - from <= MissingWords.MAX_BYTES
                && MissingWords.contains(new String(cell, from, to - from, UTF_8));
    }

    /** Appends the sort key of a string, boolean or number of JSON. */
    void appendJson(String written, boolean isNumber, Row row, ByteSink out) {
        String value = isText ? written : written.strip();
        boolean missing = isNumber
                ? value.equals("NaN")
                : !isText && value.length() <= MissingWords.MAX_BYTES && MissingWords.contains(value);
        if (value.isEmpty() || missing || (nulls != null && isNull(value, nulls))) {
            appendEmpty(out);
            return;
        }
        int start = out.length();
        if (!(isNumber ? type.appendJsonNumber(value, out) : type.appendJsonString(value, out))) {
            throw refuse(value, row);
        }
        finishKey(out, start);
    }

    private static boolean isNull(String value, Set<Text> nulls) {
        byte[] bytes = value.getBytes(UTF_8);
        Text text = new Text().wrap(bytes, 0, bytes.length);
        return nulls.contains(text) && text.toString().equals(value); // half a surrogate pair has become a ?
    }

    private void finishKey(ByteSink out, int start) {
        PrefixFree.invertIf(inverted, out, start);
        if (out.array()[start] == LAST) {
            byte[] key = out.reserve(1);
            System.arraycopy(key, start + 1, key, start + 2, out.length() - start - 1);
            key[start + 1] = 0;
            out.setLength(out.length() + 1);
        }
    }

    static void appendEmpty(ByteSink out) {
        out.write(LAST);
        out.write(LAST);
    }

    private TableException refuse(String value, Row row) {
        String shown = value.length() > MAX_SHOWN_CHARS ? value.substring(0, MAX_SHOWN_CHARS) + "..." : value;
        String expected = value.indexOf('\ufffd') >= 0
                ? "UTF-8; name the file's encoding, as in --encoding windows-1252"
                : type.expectation(shown);
        boolean word = !isText && !expected.contains("--") && (value.startsWith("#") || !value.matches("(?s).*\\d.*"));
        return refuse("'" + shown + "'", expected + (word ? "; --null names a word that means missing" : ""), row);
    }

    TableException refuse(String found, String expected, Row row) {
        return row.error("in the column '" + name() + "', " + found + " is not " + expected);
    }
}
