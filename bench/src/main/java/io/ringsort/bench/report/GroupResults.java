package io.ringsort.bench.report;

import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Table;
import java.util.List;
import java.util.Optional;

/** One run of one group. Ratios are only ever taken within one of these. */
public record GroupResults(Group group, Conditions conditions, List<Measurement> measurements) {
    /** Returns the side that {@code measurement} is compared with: the first of its row. */
    static Measurement baselineOf(Measurement measurement, List<Measurement> all) {
        return all.stream()
                .filter(other -> other.id().sharesRowWith(measurement.id()))
                .findFirst()
                .orElseThrow();
    }

    Optional<Measurement> find(String id) {
        return measurements.stream()
                .filter(measurement -> measurement.id().toString().equals(id))
                .findFirst();
    }

    List<Table> tables() {
        return measurements.stream()
                .map(measurement -> measurement.id().table())
                .distinct()
                .toList();
    }

    List<Measurement> of(Table table) {
        return measurements.stream()
                .filter(measurement -> measurement.id().table() == table)
                .toList();
    }
}
