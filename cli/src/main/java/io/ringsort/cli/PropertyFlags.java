package io.ringsort.cli;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.cli.exit.CommandException;
import java.io.PrintWriter;
import java.util.Collection;

/** What {@code -D} does. */
final class PropertyFlags {
    private PropertyFlags() {}

    /** Sets each {@code NAME=VALUE} as a system property. */
    static void apply(Collection<String> assignments, PrintWriter err) {
        for (String given : assignments) {
            String assignment = given.startsWith("=") ? given.substring(1) : given; // as the help shows it
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw new CommandException("-D takes NAME=VALUE, not '" + assignment + "'");
            }
            String name = assignment.substring(0, equals);
            System.setProperty(name, assignment.substring(equals + 1));
            if (!name.startsWith("ringsort.")) { // the engine warns of those
                warnIfMisspelt(name, err);
            }
        }
    }

    /** Any other name may be a job's own. */
    private static void warnIfMisspelt(String name, PrintWriter err) {
        for (Setting setting : Setting.values()) {
            for (String known : setting.names()) {
                if (!known.equals(name) && bare(known).equalsIgnoreCase(bare(name))) {
                    err.println("ringsort: " + name + " is not a setting of Ringsort; did you mean " + known + "?");
                }
            }
        }
    }

    private static String bare(String name) {
        return name.replace(".", "").replace("_", "").replace("-", "");
    }
}
