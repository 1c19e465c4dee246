package io.ringsort.cli;

import io.ringsort.cli.report.Monitor;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The top-level command, and the options that every subcommand inherits. */
@Command(
        name = "ringsort",
        description = "Sorts, groups, joins and compares more data than fits in memory, and runs MapReduce jobs.",
        customSynopsis = "ringsort [-DNAME=VALUE]... COMMAND [ARGUMENT]...",
        footer = {
            "%nExamples:",
            "  ringsort sort -o sorted.txt big.txt",
            "  ringsort group --by customer --count --sum amount orders.csv",
            "  ringsort -Dsortmb=400 wordcount --report run.html books counts",
            "  ringsort sort --help"
        },
        versionProvider = RingsortCommand.Version.class)
final class RingsortCommand {
    // Not also -h and -V, which mean something else to people who know sort.
    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, scope = ScopeType.INHERIT, description = "Show the version.")
    boolean version;

    final Set<String> properties = new LinkedHashSet<>();

    @Mixin
    Monitor monitor = new Monitor();

    @Option(
            names = "-D",
            paramLabel = "NAME=VALUE",
            scope = ScopeType.INHERIT,
            description = "Set a system property, such as sortmb=400.")
    void addProperties(Map<String, String> soFar) {
        soFar.forEach((name, value) -> {
            properties.remove(name + "=" + value); // so that the last one wins
            properties.add(name + "=" + value);
        });
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"ringsort " + Version.class.getPackage().getImplementationVersion()};
        }
    }
}
