package io.ringsort.cli.flags;

import io.ringsort.cli.exit.CommandException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options and files that a {@link Verb} was given. */
public final class Flags {
    private final Map<Flag, List<String>> values = new HashMap<>();
    private final List<Map.Entry<Flag, String>> given = new ArrayList<>();
    private final List<String> files = new ArrayList<>();

    Flags() {}

    public static Flags parse(Verb verb, List<String> arguments) {
        return new GnuArguments(verb, arguments).read();
    }

    void add(Flag flag, String value) {
        List<String> all = values.getOrDefault(flag, new ArrayList<>());
        all.add(value);
        values.put(flag, all);
        given.add(Map.entry(flag, value));
    }

    /** Returns each option and its value, in the order that they were given. */
    public List<Map.Entry<Flag, String>> given() {
        return given;
    }

    public List<String> files() {
        return files;
    }

    public boolean has(Flag flag) {
        return values.containsKey(flag);
    }

    /** Returns its values in the order that they were given. */
    public List<String> all(Flag flag) {
        return values.getOrDefault(flag, List.of());
    }

    public @Nullable String last(Flag flag) {
        List<String> all = all(flag);
        return all.isEmpty() ? null : all.get(all.size() - 1);
    }

    /** Returns the value of a flag that may be repeated only with the same one. */
    public @Nullable String only(Flag flag) {
        String last = last(flag);
        for (String value : all(flag)) {
            if (!value.equals(last)) {
                throw new CommandException(flag + " is given different values: " + all(flag));
            }
        }
        return last;
    }

    /** Refuses {@code flag} together with any of {@code others}. */
    public void refuseTogether(Flag flag, Flag... others) {
        for (Flag other : others) {
            if (has(flag) && has(other)) {
                throw new CommandException(flag + " and " + other + " cannot be combined");
            }
        }
    }
}
