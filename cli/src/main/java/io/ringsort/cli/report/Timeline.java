package io.ringsort.cli.report;

import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spi.Phase;
import io.ringsort.cli.report.Report.ThreadHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Gives each thread a lane of the chart. A new thread takes over the lane of one that has ended, so their number stays small. */
final class Timeline implements Listener {
    private final long originNanos;
    private final Map<Thread, TimeSlices> byThread = new ConcurrentHashMap<>();

    /** Guarded by this. A lane keeps the name of its first thread. */
    private final List<Map.Entry<String, TimeSlices>> lanes = new ArrayList<>();

    Timeline(long originNanos) {
        this.originNanos = originNanos;
    }

    @Override
    public void span(Phase phase, long startNanos, long endNanos) {
        lane().add(phase, startNanos - originNanos, endNanos - originNanos);
    }

    @Override
    public void ringFill(long usedBytes, long capacityBytes) {
        lane().fill(System.nanoTime() - originNanos, (double) usedBytes / (double) capacityBytes);
    }

    private TimeSlices lane() {
        TimeSlices lane = byThread.get(Thread.currentThread());
        return lane != null ? lane : assignLane(Thread.currentThread());
    }

    private synchronized TimeSlices assignLane(Thread thread) {
        TimeSlices lane = byThread.keySet().stream()
                .filter(other -> !other.isAlive())
                .findFirst()
                .map(byThread::remove)
                .orElseGet(() -> newLane(thread.getName()));
        byThread.put(thread, lane);
        return lane;
    }

    private TimeSlices newLane(String name) {
        TimeSlices lane = new TimeSlices();
        lanes.add(Map.entry(name, lane));
        return lane;
    }

    synchronized List<ThreadHistory> threads() {
        return lanes.stream()
                .map(lane -> lane.getValue().history(lane.getKey()))
                .toList();
    }
}
