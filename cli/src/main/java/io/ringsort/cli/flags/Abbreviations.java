package io.ringsort.cli.flags;

import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.exit.ExitCode;
import java.util.ArrayList;
import java.util.List;

/** Finds what a shortened name or value stands for. */
public final class Abbreviations {
    /** The long options of release 1.0.0. What was the start of only one of these keeps its meaning. */
    private static final List<String> RELEASED = words(
            "buffer-size check field-separator help ignore-case ignore-leading-blanks key"
                    + " merge no-progress numeric-sort output parallel report reverse stable stats temporary-directory unique version zero-terminated");

    private static final List<String> GNU = words("batch-size buffer-size check compress-program debug dictionary-order"
            + " field-separator files0-from general-numeric-sort help human-numeric-sort ignore-case ignore-leading-blanks"
            + " ignore-nonprinting key merge month-sort numeric-sort output parallel random-sort random-source reverse sort stable"
            + " temporary-directory unique version version-sort zero-terminated");

    private Abbreviations() {}

    private static List<String> words(String names) {
        return List.of(("--" + names.replace(" ", " --")).split(" "));
    }

    /** Returns the options that the start of a name may stand for. One that GNU sort lacks, and is new, is never among them. */
    static List<String> options(String start) {
        List<String> released = startingWith(start, RELEASED);
        List<String> gnu = startingWith(start, GNU);
        return released.size() == 1 || gnu.isEmpty() ? released : gnu;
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
