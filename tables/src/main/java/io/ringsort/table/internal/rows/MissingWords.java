package io.ringsort.table.internal.rows;

import java.util.Locale;
import java.util.Set;

/** What programs and people write in place of a number, size or date that they do not have. */
public final class MissingWords {
    public static final int MAX_BYTES = 7;

    private static final Set<String> WORDS = Set.of(
            "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "-nan", "nat", "null", "(null)", "\\n", "none", "nil",
            "missing", "-", "--", "\u2013", "\u2014", "?", ".", "..");

    private MissingWords() {}

    public static boolean contains(String cell) {
        return WORDS.contains(cell.toLowerCase(Locale.ROOT));
    }
}
