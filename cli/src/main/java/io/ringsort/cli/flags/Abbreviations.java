package io.ringsort.cli.flags;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import java.util.ArrayList;
import java.util.List;

/** Finds what a shortened name or value stands for. */
public final class Abbreviations {
    private static final List<String> GNU = words("batch-size buffer-size check compress-program debug dictionary-order"
            + " field-separator files0-from general-numeric-sort help human-numeric-sort ignore-case ignore-leading-blanks"
            + " ignore-nonprinting key merge month-sort numeric-sort output parallel random-sort random-source reverse sort stable"
            + " temporary-directory unique version version-sort zero-terminated");

    private Abbreviations() {}

    private static List<String> words(String names) {
        return List.of(("--" + names.replace(" ", " --")).split(" "));
    }

    /** Returns the options that the start of a name may stand for. Only GNU sort's can be shortened. */
    static List<String> options(String start) {
        return startingWith(start, GNU);
    }

    /** Returns the one value of {@code option} that starts with {@code start}. */
    public static String expand(String option, String start, List<String> values) {
        List<String> found = startingWith(start, values);
        if (found.size() != 1) {
            throw new CommandException(
                    option + " takes one of " + values + ", not '" + start + "'", ExitCode.UNKNOWN_WORD);
        }
        return found.get(0);
    }

    private static List<String> startingWith(String start, List<String> names) {
        List<String> found = new ArrayList<>();
        for (String name : names) {
            if (name.startsWith(start)) {
                found.add(name);
            }
        }
        return found;
    }
}
