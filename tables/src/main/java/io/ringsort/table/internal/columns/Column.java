package io.ringsort.table.internal.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.PrefixFree;
import io.ringsort.table.TableException;
import io.ringsort.table.internal.layout.KeyColumn;
import io.ringsort.table.internal.rows.Dialect;
import io.ringsort.table.internal.rows.MissingWords;
import io.ringsort.table.internal.rows.Row;
import java.math.BigDecimal;
import java.util.Arrays;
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
     * Reads the value of a {@code --by}, or of another {@code flag} that takes the same.
     *
     * @param flags the letters of the command's flags: {@code r} turns the column round, and the others type one that has no type
     */
    public static Column parse(String flag, String text, String flags, ValueStyle style) {
        return of(ColumnSpec.parse(flag, text), flags, style);
    }

    private static Column of(ColumnSpec spec, String flags, ValueStyle style) {
        CellType type = typeOf((spec.hasType() ? spec.letters() : flags).replace("r", ""), spec, style);
        if (type == null) {
            throw new TableException(
                    spec.flag() + " " + spec.text() + " has more than one type; only f and V go together");
        }
        return new Column(spec, type, spec.letters().contains("r") != flags.contains("r") ? 1 : 0, nullsOf(style));
    }

    /** Returns the two columns of a key that rows are matched by. One without a type has the other's. */
    public static List<Column> matched(
            String left, ValueStyle leftStyle, String right, ValueStyle rightStyle, String flags) {
        ColumnSpec first = ColumnSpec.parse("--on", left);
        ColumnSpec second = ColumnSpec.parse("--on", right).completedBy(first);
        first = first.completedBy(second);
        if (!first.comparesAs(second)) {
            throw new TableException(
                    "the keys " + left + " and " + right + " have different types, and so could never match");
        }
        Column one = of(first, flags, leftStyle);
        Column other = of(second, flags, rightStyle);
        return List.of(one, other.withType(other.type.matchedWith(one.type)));
    }

    /** Returns a column that is added up: of numbers, unless it says that it has sizes. */
    public static Column summed(String flag, String text, ValueStyle style) {
        Column column = parse(flag, text, "n", style);
        if (!(column.type instanceof Numbers || column.type instanceof Sizes)) {
            throw new TableException(flag + " " + text + " is refused: only numbers (:n) and sizes (:h) add up");
        }
        return column;
    }

    /** Returns a column whose least or greatest value is sought. */
    public static Column ranked(String flag, String text, ValueStyle style) {
        Column column = parse(flag, text, "", style);
        return column.spec.hasType()
                ? column
                : column.withType(new NumbersOrWords(new Numbers(NumberStyle.of(style)), column.type));
    }

    /** Returns the column at a position from 0, with this type. */
    public Column at(int position) {
        return new Column(ColumnSpec.parse(spec.flag(), Integer.toString(position + 1)), type, inverted, nulls);
    }

    private Column withType(CellType other) {
        return new Column(spec, other, inverted, nulls);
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
        return dialect.separator().equals(",") ? withType(type.amongCommas()) : this;
    }

    @Override
    public String name() {
        return spec.name();
    }

    @Override
    public boolean isTyped() {
        return !isText && !(type instanceof NumbersOrWords);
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
        if (isEmpty(cell)) {
            appendEmpty(out);
            return false;
        }
        int start = out.length();
        if (!type.append(cell.array(), cell.offset(), cell.offset() + cell.length(), out)) {
            throw refuse(cell.toString(), row);
        }
        finishKey(out, start);
        return true;
    }

    /** Returns whether two cells of text, whose arrays have slack, have the same key. The second is in {@code its} column. */
    public boolean takesAsEqual(Text one, Column its, Text other) {
        if (isEmpty(one) || its.isEmpty(other)) {
            return isEmpty(one) && its.isEmpty(other);
        }
        ByteSink keys = new ByteSink();
        boolean valid = type.append(one.array(), one.offset(), one.offset() + one.length(), keys);
        int middle = keys.length();
        return valid
                && type.append(other.array(), other.offset(), other.offset() + other.length(), keys)
                && Arrays.equals(keys.array(), 0, middle, keys.array(), middle, keys.length());
    }

    /** Returns whether a cell is missing. It takes the blanks off one that is no text. */
    public boolean isEmpty(Text cell) {
        if (!isText) {
            Row.trim(cell);
        }
        return cell.length() == 0
                || (nulls != null && nulls.contains(cell))
                || (!isText && isMissingWord(cell.array(), cell.offset(), cell.offset() + cell.length()));
    }

    public void readNumber(Text cell, Row row, Decimal into) {
        if (isEmpty(cell)) {
            into.clear();
        } else if (!type.readNumber(cell.array(), cell.offset(), cell.offset() + cell.length(), into)) {
            throw accepts(cell.toString()) ? refuseToAdd(row) : refuse(cell.toString(), row);
        }
    }

    void readJsonNumber(String written, boolean isNumber, Row row, Decimal into) {
        if (isEmptyJson(written.strip(), isNumber)) {
            into.clear();
            return;
        }
        byte[] bytes = written.getBytes(UTF_8);
        if (!isNumber) {
            readNumber(new Text().wrap(bytes, 0, bytes.length), row, into);
        } else if (!into.tryRead(bytes, 0, bytes.length, (byte) '.')) {
            BigDecimal number = Decimal.parse(written);
            if (number == null) {
                throw refuseToAdd(row);
            }
            into.set(number);
        }
    }

    private TableException refuseToAdd(Row row) {
        return refuse(
                "the value",
                "finite with at most " + Decimal.MAX_DIGITS
                        + " digits on either side of its point, as an exact sum needs",
                row);
    }

    private static boolean isMissingWord(byte[] cell, int from, int to) {
        return (cell[to - 1] < '0' || cell[to - 1] > '9')
                && to - from <= MissingWords.MAX_BYTES
                && MissingWords.contains(new String(cell, from, to - from, UTF_8));
    }

    /** Appends the sort key of a string, boolean or number of JSON, and returns false if that is empty. */
    boolean appendJson(String written, boolean isNumber, Row row, ByteSink out) {
        String value = isText ? written : written.strip();
        if (isEmptyJson(value, isNumber)) {
            appendEmpty(out);
            return false;
        }
        int start = out.length();
        if (!(isNumber ? type.appendJsonNumber(value, out) : type.appendJsonString(value, out))) {
            throw refuse(value, row);
        }
        finishKey(out, start);
        return true;
    }

    private boolean isEmptyJson(String value, boolean isNumber) {
        boolean missing = isNumber
                ? value.equals("NaN")
                : !isText && value.length() <= MissingWords.MAX_BYTES && MissingWords.contains(value);
        return value.isEmpty() || missing || (nulls != null && isNull(value, nulls));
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

    /** Returns whether a cell of CSV can be had back from its key, with its accents composed. */
    public boolean keyHoldsText() {
        return inverted == 0 && type instanceof Words words && words.isPlain();
    }

    /** Reads a key that {@linkplain #keyHoldsText holds its text}, and appends that. */
    public static void readText(ByteSource key, ByteSink out) {
        if (key.skipMinusOne(2)) {
            return;
        }
        if (key.skipMinusOne(1)) {
            key.take(1);
            out.write(LAST);
        }
        PrefixFree.restore(key, out);
    }

    private static void appendEmpty(ByteSink out) {
        out.write(LAST);
        out.write(LAST);
    }

    public TableException refuse(String value, Row row) {
        String shown = value.length() > MAX_SHOWN_CHARS ? value.substring(0, MAX_SHOWN_CHARS) + "..." : value;
        String expected = value.indexOf('\ufffd') >= 0
                ? "UTF-8; name the file's encoding, as in --encoding windows-1252"
                : type.expectation(shown);
        boolean word = !isText && !expected.contains("--") && (value.startsWith("#") || !value.matches("(?s).*\\d.*"));
        return refuse("'" + shown + "'", expected + (word ? "; --null names a word that means missing" : ""), row);
    }

    public TableException refuse(String found, String expected, Row row) {
        return row.error("in the column '" + name() + "', " + found + " is not " + expected);
    }
}
