package io.ringsort.hadoop.internal.record;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One {@code -k} of {@code KeyFieldBasedComparator}'s options. Fields and bytes count from 1.
 *
 * @param lastField 0 for the end of the key
 * @param lastByte 0 for the end of that field
 */
record KeyField(int firstField, int firstByte, int lastField, int lastByte, boolean numeric, boolean reversed) {
    private static final KeyField WHOLE_KEY = new KeyField(1, 1, 0, 0, false, false);

    /** Hadoop takes more, such as a byte 0 that lies before the key. Such options get no sort key. */
    private static final Pattern SYNTAX =
            Pattern.compile("([1-9]\\d{0,5})(?:\\.([1-9]\\d{0,5}))?[nr]*(?:,(\\d{1,6})(?:\\.(\\d{1,6}))?[nr]*)?");

    /** Reads options as Hadoop does, which passes over any word that it does not know, {@code -rn} included. */
    static Optional<List<KeyField>> parse(String options) {
        List<KeyField> fields = new ArrayList<>();
        boolean numeric = false;
        boolean reversed = false;
        for (StringTokenizer words = new StringTokenizer(options); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            numeric |= word.equals("-n") || word.equals("-nr");
            reversed |= word.equals("-r") || word.equals("-nr");
            if (word.startsWith("-k")) {
                Matcher key = SYNTAX.matcher(
                        word.equals("-k") && words.hasMoreTokens() ? words.nextToken() : word.substring(2));
                if (!key.matches()) {
                    return Optional.empty();
                }
                fields.add(of(key));
            }
        }
        if (fields.isEmpty()) {
            fields.add(WHOLE_KEY);
        }
        for (int i = 0; i < fields.size(); i++) {
            fields.set(i, fields.get(i).orByDefault(numeric, reversed));
        }
        return Optional.of(fields);
    }

    private static KeyField of(Matcher key) {
        return new KeyField(
                number(key.group(1), "1"),
                number(key.group(2), "1"),
                number(key.group(3), "0"),
                number(key.group(4), "0"),
                key.group().contains("n"),
                key.group().contains("r"));
    }

    private static int number(@Nullable String digits, String otherwise) {
        return Integer.parseInt(requireNonNullElse(digits, otherwise));
    }

    /** A key with a letter of its own takes neither of the general options. */
    private KeyField orByDefault(boolean allNumeric, boolean allReversed) {
        return numeric || reversed
                ? this
                : new KeyField(firstField, firstByte, lastField, lastByte, allNumeric, allReversed);
    }
}
