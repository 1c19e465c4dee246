package io.ringsort.bench.suite;

import java.util.Locale;
import java.util.Set;

/** A trial's place in the report, written {@code table/row/side}. In a race, a side may end in {@code @commit}. */
public record TrialId(Table table, String row, String side) {
    private static final Set<String> PEERS = Set.of(
            "hadoop",
            "gnu-sort",
            "gnu-sort-defaults",
            "duckdb",
            "duckdb-defaults",
            "duckdb-command",
            "java-merge-sort",
            "copy",
            "empty-program",
            "list",
            "priority-queue",
            "lucene",
            "kryo",
            "miller",
            "objects");

    /** These use the engine's internals, which differ from commit to commit. */
    private static final Set<String> INTERNAL = Set.of("native-ring", "heap-ring");

    public static TrialId parse(String text) {
        String[] parts = text.split("/", 3);
        return new TrialId(Table.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1], parts[2]);
    }

    /** Returns whether {@code name} is this id, its table, its table and row, or a workload against Hadoop. */
    public boolean isNamedBy(String name) {
        return (this + "/").startsWith(name + "/") || (table == Table.COLLECTOR && row.equals(name));
    }

    /** Returns whether the side is another program than Ringsort. */
    public boolean isPeer() {
        return PEERS.contains(side);
    }

    public boolean runsOnOtherCommits() {
        return !isPeer() && !INTERNAL.contains(side);
    }

    TrialId at(Build build) {
        return new TrialId(table, row, side + "@" + build.label());
    }

    /** Returns whether this is {@code other} on another commit. */
    public boolean isCommitOf(TrialId other) {
        return toString().startsWith(other + "@");
    }

    public boolean sharesRowWith(TrialId other) {
        return table == other.table && row.equals(other.row);
    }

    @Override
    public String toString() {
        return table.label() + "/" + row + "/" + side;
    }
}
