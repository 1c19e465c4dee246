package io.ringsort.bench.report;

import io.ringsort.bench.measure.Figure;
import java.util.List;
import java.util.Optional;

/** Says in words what native memory bought in this run, since the answer is not always speed. */
final class HeapFinding {
    private HeapFinding() {}

    /** Returns a sentence for each workload that ran both on heap arrays and in Ringsort's memory. */
    static List<String> of(GroupResults results) {
        return results.measurements().stream()
                .filter(measurement -> measurement.id().side().equals("heap-radix"))
                .flatMap(heap -> inMemory(results, heap).map(ours -> sentence(heap, ours)).stream())
                .toList();
    }

    private static Optional<Measurement> inMemory(GroupResults results, Measurement heap) {
        return results.find("memory/" + heap.id().row() + "/raw-in-memory");
    }

    private static String sentence(Measurement heap, Measurement ours) {
        Estimate speedUp = ours.speedUpOver(heap);
        boolean faster = speedUp.mean() - speedUp.deviation() > 1;
        return String.format(
                "On %s, Ringsort in memory runs at %s times the speed of heap arrays, and allocates %s bytes of heap"
                        + " a record against their %s: %s.",
                heap.id().row(),
                speedUp,
                ours.format(Figure.ALLOCATION),
                heap.format(Figure.ALLOCATION),
                faster ? "it is faster, and needs less heap" : "off-heap buys a small heap here, not speed");
    }
}
