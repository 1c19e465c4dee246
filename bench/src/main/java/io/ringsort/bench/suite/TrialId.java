package io.ringsort.bench.suite;

import java.util.Locale;

/** A trial's place in the report, written {@code table/row/side}. */
public record TrialId(Table table, String row, String side) {
    public static TrialId parse(String text) {
        String[] parts = text.split("/", 3);
        return new TrialId(Table.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1], parts[2]);
    }

    /** Returns whether {@code name} is this id, its table, its table and row, or a workload against Hadoop. */
    public boolean isNamedBy(String name) {
        return (this + "/").startsWith(name + "/") || (table == Table.COLLECTOR && row.equals(name));
    }

    public boolean sharesRowWith(TrialId other) {
        return table == other.table && row.equals(other.row);
    }

    @Override
    public String toString() {
        return table.label() + "/" + row + "/" + side;
    }
}
