package io.ringsort.cli;

import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top-level command, and the options that every subcommand inherits. */
@Command(
        name = "ringsort",
        description = "Sorts files and runs MapReduce jobs on more data than fits in memory.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = RingsortCommand.Version.class)
final class RingsortCommand {
    // Not also -h and -V, which mean something else to people who know sort.
    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    @Option(
            names = "-D",
            paramLabel = "NAME=VALUE",
            scope = ScopeType.INHERIT,
            description = "Set a system property, such as sortmb=400.")
    void setProperties(Map<String, String> properties) {
        properties.forEach(System::setProperty);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"ringsort " + Version.class.getPackage().getImplementationVersion()};
        }
    }
}
