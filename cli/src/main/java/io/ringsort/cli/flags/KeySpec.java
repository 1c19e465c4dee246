package io.ringsort.cli.flags;

import io.ringsort.cli.exit.CommandException;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@code -k}: the part of a line from {@code start} to {@code end}, both included, and how it compares. */
public record KeySpec(Position start, Position end, String letters) {
    public static final String LETTERS = "bdfghiMnRrV";

    private static final String COUNT = "\\s*\\+?(\\d+)";
    private static final String POSITION = COUNT + "(?:\\." + COUNT + ")?([a-zA-Z]*)";
    private static final String OLD_POSITION = COUNT + "(?:\\." + COUNT + ")?([" + LETTERS + "]*)";

    /**
     * Where a key starts or ends.
     *
     * @param field counted from 1
     * @param character counted from 1, after the field's blanks if {@code skipsBlanks}; 0 is the end of the field
     */
    public record Position(int field, int character, boolean skipsBlanks) {
        public static final int LAST_FIELD = Integer.MAX_VALUE;

        Position skippingBlanks(boolean skips) {
            return new Position(field, character, skips);
        }
    }

    public static KeySpec wholeLine(String letters) {
        boolean skipsBlanks = letters.contains("b");
        return new KeySpec(new Position(1, 1, skipsBlanks), new Position(Position.LAST_FIELD, 0, skipsBlanks), letters);
    }

    /** Returns the {@code -k} that an old {@code +POS} stands for, whose counts start at 0, or null if it is no such thing. */
    static @Nullable String fromOldStart(String argument) {
        Matcher start = match("\\+" + OLD_POSITION, argument);
        return start.matches()
                ? (count(start.group(1)) + 1L) + "." + (start.group(2) == null ? 1 : count(start.group(2)) + 1L)
                        + start.group(3)
                : null;
    }

    /** Returns the end of a {@code -k} for an old {@code -POS}, which names the first character that is left out. */
    static String fromOldEnd(String argument) {
        Matcher end = match("-" + OLD_POSITION, argument);
        if (!end.matches()) {
            throw Verb.SORT.misuse(
                    "'" + argument + "' is not the end of a key: expected -FIELD[.CHAR][" + LETTERS + "]");
        }
        long field = count(end.group(1));
        int character = end.group(2) == null ? 0 : count(end.group(2));
        return "," + (character == 0 ? Math.max(1, field) : field + 1) + "." + character + end.group(3);
    }

    public static KeySpec parse(String text) {
        Matcher parts = match(POSITION + "(?:," + POSITION + ")?", text);
        if (!parts.matches()) {
            throw invalid(text, "expected FIELD[.CHAR][LETTERS][,FIELD[.CHAR][LETTERS]]");
        }
        boolean hasEnd = parts.group(4) != null;
        Position start = position(parts, 1, 1);
        Position end = hasEnd ? position(parts, 4, 0) : new Position(Position.LAST_FIELD, 0, false);
        if (start.field == 0 || end.field == 0 || start.character == 0) {
            throw invalid(text, "fields and characters are counted from 1");
        }
        String letters = parts.group(3) + (hasEnd ? parts.group(6) : "");
        for (int i = 0; i < letters.length(); i++) {
            char letter = letters.charAt(i);
            if (LETTERS.indexOf(letter) < 0) {
                throw invalid(
                        text, "the modifier '" + letter + "' is not supported, only those of " + LETTERS + " are");
            }
        }
        return new KeySpec(start, end, letters);
    }

    /** A pattern is compiled only where it is needed, which a sort without keys notices. */
    private static Matcher match(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text);
    }

    private static Position position(Matcher parts, int group, int defaultCharacter) {
        String character = parts.group(group + 1);
        return new Position(
                count(parts.group(group)),
                character == null ? defaultCharacter : count(character),
                parts.group(group + 2).contains("b"));
    }

    /** No line is long enough to tell larger counts apart. */
    private static int count(String digits) {
        return new BigInteger(digits).min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue();
    }

    private static CommandException invalid(String text, String reason) {
        return Verb.SORT.misuse("the key '" + text + "' is refused: " + reason);
    }

    public boolean reversed() {
        return letters.contains("r");
    }

    /** Returns whether the key is compared as anything but its bytes. The direction does not count. */
    public boolean transforms() {
        return !letters.replace("r", "").isEmpty();
    }

    /** A key takes the command's letters only if it has none of its own. */
    public KeySpec inheriting(KeySpec global) {
        return letters.isEmpty()
                ? new KeySpec(
                        start.skippingBlanks(global.start.skipsBlanks),
                        end.skippingBlanks(global.end.skipsBlanks),
                        global.letters)
                : this;
    }
}
