package io.ringsort.cli;

import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.SettingNames;
import io.ringsort.cli.exit.CommandException;
import java.util.Collection;

/** What {@code -D} does. */
final class PropertyFlags {
    private PropertyFlags() {}

    /** Sets each {@code NAME=VALUE} as a system property. */
    static void apply(Collection<String> assignments) {
        for (String given : assignments) {
            String assignment = given.startsWith("=") ? given.substring(1) : given; // as the help shows it
            int equals = assignment.indexOf('=');
            if (equals < 1) {
                throw new CommandException("-D takes NAME=VALUE, not '" + assignment + "'");
            }
            String name = assignment.substring(0, equals);
            refuseIfMisspelt(name);
            System.setProperty(name, assignment.substring(equals + 1));
        }
    }

    /** A setting that is passed over, such as encryption, does harm. A name that is less like ours may be a job's own. */
    private static void refuseIfMisspelt(String name) {
        SettingNames.refuseNearMiss(name);
        for (Setting setting : Setting.values()) {
            for (String known : setting.names()) {
                if (!known.equals(name) && bare(known).equalsIgnoreCase(bare(name))) {
                    throw SettingNames.unknown(name);
                }
            }
        }
    }

    private static String bare(String name) {
        return name.replace(".", "").replace("_", "").replace("-", "");
    }
}
