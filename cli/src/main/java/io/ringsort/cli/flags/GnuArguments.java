package io.ringsort.cli.flags;

import io.ringsort.cli.exit.CommandException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Reads arguments as GNU sort does: {@code -t=} and {@code -t -r} each give a separator, and options may follow files. */
final class GnuArguments {
    private static final List<String> CHECK_MODES = List.of("diagnose-first", "quiet", "silent");

    private final Verb verb;
    private final Deque<String> rest;
    private final Flags flags = new Flags();

    GnuArguments(Verb verb, List<String> arguments) {
        this.verb = verb;
        rest = new ArrayDeque<>(arguments);
    }

    Flags read() {
        boolean strict = verb == Verb.SORT && System.getenv("POSIXLY_CORRECT") != null;
        for (boolean optionsEnded = false; !rest.isEmpty(); ) {
            String arg = rest.remove();
            // POSIX has only -o follow a file.
            optionsEnded |= strict
                    && !flags.files().isEmpty()
                    && !(arg.startsWith("-o") && (arg.length() > 2 || !rest.isEmpty()));
            String oldKey = verb == Verb.SORT && arg.startsWith("+") ? KeySpec.fromOldStart(arg) : null;
            if (optionsEnded || arg.equals("-") || (oldKey == null && !arg.startsWith("-"))) {
                flags.files().add(arg);
            } else if (arg.equals("--")) {
                optionsEnded = true;
            } else if (oldKey != null) {
                flags.add(Flag.KEY, nextMatches("(?s)-\\d.*") ? oldKey + KeySpec.fromOldEnd(rest.remove()) : oldKey);
            } else if (arg.startsWith("--")) {
                readLong(arg);
            } else {
                readShort(arg);
            }
        }
        return flags;
    }

    private boolean nextMatches(String pattern) {
        return !rest.isEmpty() && rest.element().matches(pattern);
    }

    private void readShort(String cluster) {
        for (int at = 1; at < cluster.length(); at++) {
            String name = "-" + cluster.charAt(at);
            String attached = cluster.substring(at + 1);
            if (verb == Verb.SORT
                    && name.equals("-y")) { // Solaris's amount of memory, which GNU sort takes and ignores
                if (attached.isEmpty() && (rest.isEmpty() || nextMatches("\\d*"))) {
                    valueOf(name);
                }
                return;
            }
            Flag flag = verb.flag(name);
            if (flag == null) {
                throw unsupported(name);
            }
            if (flag.valueLabel != null) {
                flags.add(flag, attached.isEmpty() ? valueOf(name) : attached);
                return;
            }
            flags.add(flag, "");
        }
    }

    private void readLong(String arg) {
        int equals = arg.indexOf('=');
        Flag flag = find(equals < 0 ? arg : arg.substring(0, equals));
        String attached = arg.substring(equals + 1);
        if (flag.valueLabel != null) {
            flags.add(flag, equals < 0 ? valueOf(flag.toString()) : attached);
        } else if (equals < 0) {
            flags.add(flag, "");
        } else if (flag == Flag.CHECK) {
            boolean tells =
                    Abbreviations.expand("--check", attached, CHECK_MODES).equals(CHECK_MODES.get(0));
            flags.add(tells ? Flag.CHECK : Flag.CHECK_QUIETLY, "");
        } else {
            throw unsupported(arg);
        }
    }

    private Flag find(String name) {
        List<String> candidates =
                verb != Verb.SORT || verb.flag(name) != null ? List.of(name) : Abbreviations.options(name);
        if (candidates.size() > 1) {
            throw verb.misuse("'" + name + "' could be " + candidates);
        }
        Flag flag = candidates.isEmpty() ? null : verb.flag(candidates.get(0));
        if (flag == null) {
            throw unsupported(name);
        }
        return flag;
    }

    private String valueOf(String name) {
        if (rest.isEmpty()) {
            throw verb.misuse("'" + name + "' needs a value");
        }
        return rest.remove();
    }

    private CommandException unsupported(String name) {
        return verb.misuse("the option '" + name + "' is not supported");
    }
}
