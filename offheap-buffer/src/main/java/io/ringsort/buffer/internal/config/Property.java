package io.ringsort.buffer.internal.config;

import io.ringsort.buffer.SettingException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that users can set by any of several names, and the values that it may have.
 *
 * @param range completes "it must be"
 * @param min is, like {@code max}, for whole numbers alone
 */
public record Property(Kind kind, String range, long min, long max, List<String> names) {
    /** How a value is written. */
    public enum Kind {
        TEXT,
        WHOLE_NUMBER,
        FRACTION,
        FLAG,
        COMPRESSION,
        DIRECTORIES
    }

    /** A checked value, and the name that it was given under. */
    public record Given(String name, String text) {}

    public static Property of(Kind kind, String range, String... names) {
        return new Property(kind, range, 0, 0, List.of(names));
    }

    public static Property text(String... names) {
        return of(Kind.TEXT, "text", names);
    }

    public static Property flag(String... names) {
        return of(Kind.FLAG, "true or false", names);
    }

    public static Property wholeNumber(long min, long max, String... names) {
        boolean unbounded = max == Integer.MAX_VALUE || max == Long.MAX_VALUE;
        String range = unbounded ? "of at least " + min : "from " + min + " to " + max;
        return new Property(Kind.WHOLE_NUMBER, "a whole number " + range, min, max, List.of(names));
    }

    /** Looks under every name, and refuses values that differ. */
    public @Nullable Given find(Function<String, @Nullable String> properties) {
        Given found = null;
        for (String name : names) {
            String text = properties.apply(name);
            if (text == null) {
                continue;
            }
            Given given = new Given(name, parse(name, text));
            if (found == null) {
                found = given;
            } else if (!found.text().equals(given.text())) {
                throw new SettingException(
                        found.name() + "=" + properties.apply(found.name()) + " and " + name + "=" + text
                                + " are two names of one setting, and differ",
                        null);
            }
        }
        return found;
    }

    /** Checks a value that was given under {@code name}, and returns the one spelling that all equal values share. */
    public String parse(String name, String value) {
        String word = value.strip().toLowerCase(Locale.ROOT);
        try {
            return switch (kind) {
                case TEXT -> value;
                case WHOLE_NUMBER -> inRange(Long.parseLong(word));
                case FRACTION -> fraction(Double.parseDouble(word));
                case FLAG -> require(word.equals("true") || word.equals("false"), word);
                case COMPRESSION ->
                    require(
                            List.of("none", "false", "lz4", "true").contains(word),
                            word.equals("lz4") || word.equals("true") ? "lz4" : "none");
                case DIRECTORIES -> directories(value);
            };
        } catch (IllegalArgumentException e) {
            throw refuse(name, value);
        }
    }

    public SettingException refuse(String name, String value) {
        String hint = "";
        if (kind == Kind.FRACTION && value.matches("([2-9]|[1-9][0-9]|100)%?")) {
            BigDecimal fraction = new BigDecimal(value.replace("%", "")).movePointLeft(2);
            hint = "; did you mean " + fraction.stripTrailingZeros() + "?";
        }
        return new SettingException(name + "=" + value + " is refused: it must be " + range + hint, null);
    }

    private String inRange(long number) {
        return require(number >= min && number <= max, Long.toString(number));
    }

    private static String fraction(double number) {
        return require(number > 0 && number <= 1, Double.toString(number));
    }

    private static String directories(String list) {
        String[] names = list.split(",", -1);
        for (int i = 0; i < names.length; i++) {
            names[i] = require(!names[i].isBlank(), Path.of(names[i].strip()).toString());
        }
        return String.join(",", names);
    }

    private static String require(boolean valid, String value) {
        if (!valid) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
