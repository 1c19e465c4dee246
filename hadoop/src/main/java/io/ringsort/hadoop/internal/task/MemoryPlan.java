package io.ringsort.hadoop.internal.task;

import java.util.Optional;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * How much memory outside the heap a map task gives to sorting. YARN kills a container on its resident size, and the
 * heap may grow to its maximum whatever we do, so only the rest of the container is ours.
 *
 * <pre>
 * | maximum heap | the JVM's own | ring | I/O buffers | mapped windows |
 * </pre>
 *
 * @param warning what was cut and the setting that would give it back, if anything was
 */
record MemoryPlan(int ringMb, int windowsMb, Optional<String> warning) {
    /** Classes, compiled code, stacks and the garbage collector's tables in a small task. */
    private static final int JVM_MB = 80;

    /** What the engine may allocate beside the ring. */
    private static final int BUFFERS_MB = 16;

    private static final int FULL_WINDOWS_MB = 16;
    private static final int MIN_WINDOWS_MB = 4;

    /** A container with no room at all still gets this much: less would save little and spill without end. */
    private static final int MIN_RING_MB = 8;

    static MemoryPlan of(JobConf job, int sortMb, long maxHeapBytes) {
        if (!MRConfig.YARN_FRAMEWORK_NAME.equals(job.get(MRConfig.FRAMEWORK_NAME))) {
            return new MemoryPlan(sortMb, FULL_WINDOWS_MB, Optional.empty());
        }
        int heapMb = (int) Math.min(Integer.MAX_VALUE / 2, maxHeapBytes >> 20);
        return fit(sortMb, heapMb, Container.of(job));
    }

    /** The windows go first: small ones cost a few more system calls, while a small ring costs spills. */
    private static MemoryPlan fit(int sortMb, int heapMb, Container container) {
        int containerMb = container.memoryMb();
        int room = containerMb - heapMb - JVM_MB - BUFFERS_MB;
        int windowsMb = Math.max(MIN_WINDOWS_MB, Math.min(FULL_WINDOWS_MB, room - sortMb));
        int ringMb = Math.min(sortMb, Math.max(MIN_RING_MB, room - windowsMb));
        if (ringMb == sortMb) {
            return new MemoryPlan(ringMb, windowsMb, Optional.empty());
        }
        int missing = sortMb + MIN_WINDOWS_MB - room;
        String remedy =
                "set " + container.memorySetting() + "=" + (containerMb + missing) + " and keep -Xmx" + heapMb + "m";
        if (heapMb > missing) {
            remedy += ", or put -Xmx" + (heapMb - missing) + "m in " + container.heapSetting();
        }
        return new MemoryPlan(
                ringMb,
                windowsMb,
                Optional.of("a container of " + containerMb + " MiB with a heap of " + heapMb
                        + " MiB leaves room for a ring of " + ringMb + " MiB, not the " + sortMb + " of "
                        + MRJobConfig.IO_SORT_MB + "; to get it back, " + remedy));
    }
}
