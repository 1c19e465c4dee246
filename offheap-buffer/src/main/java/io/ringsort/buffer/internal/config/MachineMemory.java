package io.ringsort.buffer.internal.config;

import java.lang.management.ManagementFactory;

/** How much memory there is to be had. */
public final class MachineMemory {
    /** So much is never refused in advance: asking for the machine's memory takes longer than a small sort. */
    public static final long ALWAYS_AFFORDABLE_BYTES = 256 << 20;

    private MachineMemory() {}

    /** Returns the memory of the machine, or the limit of the container. The first call loads many classes. */
    public static long bytes() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof com.sun.management.OperatingSystemMXBean system
                ? system.getTotalMemorySize()
                : Long.MAX_VALUE;
    }
}
