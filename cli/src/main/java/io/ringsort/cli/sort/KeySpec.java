package io.ringsort.cli.sort;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.TypeConversionException;

/** One {@code -k}: the part of a line from {@code start} to {@code end}, both included, and how it compares. */
record KeySpec(Position start, Position end, boolean numeric, boolean folded, boolean reversed) {
    private static final String POSITION = "(\\d+)(?:\\.(\\d+))?([a-zA-Z]*)";
    private static final Pattern SYNTAX = Pattern.compile(POSITION + "(?:," + POSITION + ")?");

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

    static KeySpec wholeLine(boolean skipsBlanks, boolean numeric, boolean folded, boolean reversed) {
        Position end = new Position(Position.LAST_FIELD, 0, skipsBlanks);
        return new KeySpec(new Position(1, 1, skipsBlanks), end, numeric, folded, reversed);
    }

    static KeySpec parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        if (!parts.matches()) {
            throw invalid(text, "expected FIELD[.CHAR][bfnr][,FIELD[.CHAR][bfnr]]");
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
            if ("bfnr".indexOf(letter) < 0) {
                throw invalid(text, "the modifier '" + letter + "' is not supported, only b, f, n and r are");
            }
        }
        return new KeySpec(start, end, letters.contains("n"), letters.contains("f"), letters.contains("r"));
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

    /** Returns whether the key is compared as anything but its bytes. The direction does not count. */
    boolean transforms() {
        return numeric || folded || start.skipsBlanks || end.skipsBlanks;
    }

    /** A key takes the command's modifiers only if it has none of its own. */
    KeySpec inheriting(KeySpec global) {
        if (transforms() || reversed) {
            return this;
        }
        return new KeySpec(
                start.skippingBlanks(global.start.skipsBlanks),
                end.skippingBlanks(global.end.skipsBlanks),
                global.numeric,
                global.folded,
                global.reversed);
    }
}
