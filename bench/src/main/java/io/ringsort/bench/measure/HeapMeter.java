package io.ringsort.bench.measure;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.GcInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.JMException;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/**
 * Measures allocation and collections between two calls. JMH's own GC profiler would count an iteration's set-up and
 * output check too, and does not report the longest pause.
 */
public final class HeapMeter implements AutoCloseable {
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    private final BlockingQueue<GcInfo> pauses = new LinkedBlockingQueue<>();
    private final NotificationListener listener = (notification, unused) ->
            pauses.add(GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData())
                    .getGcInfo());

    private long collectionsSeen;
    private long allocatedAtStart;

    public HeapMeter() {
        collectors.forEach(
                collector -> ((NotificationEmitter) collector).addNotificationListener(listener, null, null));
        collectionsSeen = collections();
    }

    /** Collects the garbage of earlier iterations, then starts to measure. */
    public void start() throws JMException, InterruptedException {
        allocatedByAllThreads(); // the first call starts the MBean server
        System.gc();
        takePauses();
        allocatedAtStart = allocatedByAllThreads();
    }

    /** Puts what happened since {@link #start} into {@link Figures}. */
    public void stop(long records) throws JMException, InterruptedException {
        Figures.put(Figure.ALLOCATION, (double) (allocatedByAllThreads() - allocatedAtStart) / records);
        LongSummaryStatistics millis = takePauses();
        Figures.put(Figure.GC_TIME, (double) millis.getSum());
        Figures.put(Figure.LONGEST_PAUSE, (double) Math.max(0, millis.getMax()));
    }

    /** Notifications come from another thread, so this waits for one for each collection counted. */
    private LongSummaryStatistics takePauses() throws InterruptedException {
        LongSummaryStatistics millis = new LongSummaryStatistics();
        for (long collections = collections(); collectionsSeen < collections; collectionsSeen++) {
            millis.accept(pauses.take().getDuration());
        }
        return millis;
    }

    private long collections() {
        return collectors.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    /** Counts threads that have ended. The method behind it came in an update of 17, so it cannot be named. */
    private static long allocatedByAllThreads() throws JMException {
        return (Long) ManagementFactory.getPlatformMBeanServer()
                .getAttribute(new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
    }

    @Override
    public void close() throws JMException {
        for (GarbageCollectorMXBean collector : collectors) {
            ((NotificationEmitter) collector).removeNotificationListener(listener);
        }
    }
}
