package io.ringsort.bench.report;

import io.ringsort.bench.measure.Figure;
import java.util.List;
import java.util.Optional;

/** Says in words what native memory bought in this run, since the answer is not always speed. */
final class HeapFinding {
    private HeapFinding() {}

    /** Returns a sentence for each workload that ran with its ring on the heap and off it. */
    static List<String> of(GroupResults results) {
        return results.measurements().stream()
                .filter(measurement -> measurement.id().side().equals("heap-ring"))
                .flatMap(heap -> inMemory(results, heap).map(ours -> sentence(heap, ours)).stream())
                .toList();
    }

    private static Optional<Measurement> inMemory(GroupResults results, Measurement heap) {
        return results.find("memory/" + heap.id().row() + "/native-ring");
    }

    private static String sentence(Measurement heap, Measurement ours) {
        boolean faster = ours.seconds().greatest() < heap.seconds().least();
        return String.format(
                "On %s, the native ring runs at %s times the speed of the heap ring, and allocates %s bytes of heap"
                        + " a record against %s: %s.",
                heap.id().row(),
                Samples.format(ours.speedUpOver(heap)),
                ours.format(Figure.ALLOCATION),
                heap.format(Figure.ALLOCATION),
                faster ? "it is faster, and needs less heap" : "off-heap buys a small heap here, not speed");
    }
}
