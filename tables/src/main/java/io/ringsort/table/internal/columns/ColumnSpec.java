package io.ringsort.table.internal.columns;

import io.ringsort.table.TableException;
import io.ringsort.table.internal.rows.Header;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column as the user wrote it: {@code NAME[:LETTERS][:date[=PATTERN]][:r]}.
 *
 * @param flag the one that it was given with
 * @param text all of it
 */
record ColumnSpec(
        String flag,
        String text,
        String name,
        String letters,
        boolean isDate,
        @Nullable String datePattern) {
    private static final Pattern SYNTAX = Pattern.compile("(?s)(.+?)(?::([nfhVr]*))??(?:(:date)(?:=(.*?))?(:r)?)?");

    static ColumnSpec parse(String flag, String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw new TableException(flag + " needs the name of a column");
        }
        String letters = (parts.group(2) == null ? "" : parts.group(2)) + (parts.group(5) == null ? "" : "r");
        return new ColumnSpec(flag, text, parts.group(1), letters, parts.group(3) != null, parts.group(4));
    }

    boolean hasType() {
        return isDate || !letters.replace("r", "").isEmpty();
    }

    /** Returns this column with the type and the direction of {@code other}, where it has none of its own. */
    ColumnSpec completedBy(ColumnSpec other) {
        ColumnSpec typed = hasType() ? this : other;
        String direction = (letters + other.letters).contains("r") ? "r" : "";
        return new ColumnSpec(
                flag, text, name, typed.letters.replace("r", "") + direction, typed.isDate, typed.datePattern);
    }

    boolean comparesAs(ColumnSpec other) {
        return isDate == other.isDate && letters.replace("Vf", "fV").equals(other.letters.replace("Vf", "fV"));
    }

    /**
     * Returns how to write what other tools would take this for, after a semicolon, or nothing.
     *
     * @param names the table's columns, if they are known
     */
    String suggestSpelling(List<String> names) {

        if (!text.equals(name) && !Header.columnsNamed(text, names).isEmpty()) {
            return "; for the column '" + text + "', write " + flag + " " + text + ":";
        }
        if (name.contains(",")) {
            return "; for several columns, write "
                    + Stream.of(text.split(","))
                            .map(part -> flag + " " + part.strip())
                            .collect(Collectors.joining(" "));
        }
        Matcher parts = Pattern.compile("(?i)(-?)\\+?([^:]+?)((?:[: ](?:asc|desc)\\w*|:[^:]*)*)")
                .matcher(text);
        if (!parts.matches() || parts.group(2).equals(name) || !mayExist(parts.group(2), names)) {
            return "";
        }
        String words = parts.group(3).toLowerCase(Locale.ROOT);
        String r =
                !parts.group(1).isEmpty() || words.matches(".*[: ](desc\\w*|rev\\w*|[nfhv]*r[nfhv]*)(:.*)?") ? "r" : "";
        String column = flag + " " + parts.group(2);
        if (words.matches(".*:(num\\w*|int\\w*|float|r?nr?)([: ].*)?")) {
            return "; write " + column + ":n" + r;
        }
        // Text would put 10 before 9, so the type is not left out.
        return "; write " + column + ":n" + r + " for numbers, " + column + ":date" + (r.isEmpty() ? "" : ":r")
                + " for dates, or " + column + (r.isEmpty() ? "" : ":r") + " for text";
    }

    private static boolean mayExist(String name, List<String> names) {
        return names.isEmpty()
                || name.matches("\\d+")
                || !Header.columnsNamed(name, names).isEmpty();
    }
}
