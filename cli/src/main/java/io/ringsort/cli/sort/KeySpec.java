package io.ringsort.cli.sort;

import io.ringsort.cli.exit.CommandException;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/** One {@code -k}: the part of a line from {@code start} to {@code end}, both included, and how it compares. */
record KeySpec(Position start, Position end, String letters) {
    static final String LETTERS = "bdfghiMnRrV";

    private static final String COUNT = "\\s*\\+?(\\d+)";
    private static final String POSITION = COUNT + "(?:\\." + COUNT + ")?([a-zA-Z]*)";
    private static final Pattern SYNTAX = Pattern.compile(POSITION + "(?:," + POSITION + ")?");

    private static final String OLD_POSITION = COUNT + "(?:\\." + COUNT + ")?([" + LETTERS + "]*)";
    private static final Pattern OLD_START = Pattern.compile("\\+" + OLD_POSITION);
    private static final Pattern OLD_END = Pattern.compile("-" + OLD_POSITION);

    /**
     * @param field counted from 1
     * @param character counted from 1, after the field's blanks if {@code skipsBlanks}; 0 is the end of the field
     */
    record Position(int field, int character, boolean skipsBlanks) {
        static final int LAST_FIELD = Integer.MAX_VALUE;

        Position skippingBlanks(boolean skips) {
            return new Position(field, character, skips);
        }
    }

    static KeySpec wholeLine(String letters) {
        boolean skipsBlanks = letters.contains("b");
        return new KeySpec(new Position(1, 1, skipsBlanks), new Position(Position.LAST_FIELD, 0, skipsBlanks), letters);
    }

    /** Returns the {@code -k} that an old {@code +POS} stands for, whose counts start at 0, or null if it is no such thing. */
    static @Nullable String fromOldStart(String argument) {
        Matcher start = OLD_START.matcher(argument);
        return start.matches()
                ? (count(start.group(1)) + 1L) + "." + (start.group(2) == null ? 1 : count(start.group(2)) + 1L)
                        + start.group(3)
                : null;
    }

    /** Returns the end of a {@code -k} for an old {@code -POS}, which names the first character that is left out. */
    static String fromOldEnd(String argument) {
        Matcher end = OLD_END.matcher(argument);
        if (!end.matches()) {
            throw new CommandException(
                    "'" + argument + "' is not the end of a key: expected -FIELD[.CHAR][" + LETTERS + "]");
        }
        long field = count(end.group(1));
        int character = end.group(2) == null ? 0 : count(end.group(2));
        return "," + (character == 0 ? Math.max(1, field) : field + 1) + "." + character + end.group(3);
    }

    static KeySpec parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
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

    private static TypeConversionException invalid(String text, String reason) {
        return new TypeConversionException("'" + text + "': " + reason);
    }

    boolean reversed() {
        return letters.contains("r");
    }

    /** Returns whether the key is compared as anything but its bytes. The direction does not count. */
    boolean transforms() {
        return !letters.replace("r", "").isEmpty();
    }

    /** A key takes the command's letters only if it has none of its own. */
    KeySpec inheriting(KeySpec global) {
        return letters.isEmpty()
                ? new KeySpec(
                        start.skippingBlanks(global.start.skipsBlanks),
                        end.skippingBlanks(global.end.skipsBlanks),
                        global.letters)
                : this;
    }
}
