package io.ringsort.mapreduce.internal.local;

import io.ringsort.buffer.SortPool;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import java.util.Properties;

/** Keeps the buffers of a job, one for each thread, within the memory of the machine or container. */
public final class JobMemory {
    /** What a buffer takes beside its ring. */
    private static final int EXTRA_MB = 16;

    private JobMemory() {}

    /** Resolves a job's settings, and gives it a pool if it has none and its buffers would not all fit. */
    static Settings fit(SortSettings inCode, Properties properties) {
        return Settings.resolve(withPoolIfNeeded(inCode, properties, 0), properties);
    }

    /** Returns the settings of a job each of whose map tasks opens a sort of its own, which must take their pool too. */
    public static SortSettings fitWithTaskSort(int taskSortMb, Properties properties) {
        return withPoolIfNeeded(SortSettings.defaults(), properties, taskSortMb + EXTRA_MB);
    }

    private static SortSettings withPoolIfNeeded(SortSettings inCode, Properties properties, int taskMb) {
        Settings settings = Settings.resolve(inCode, properties);
        long heapMb = Runtime.getRuntime().maxMemory() >> 20;
        long wantedMb = (long) settings.threads() * (settings.sortMb() + EXTRA_MB + taskMb);
        // Asking for the machine's memory is slow, and by default the heap's limit is a quarter of it.
        if (settings.pool() != null || wantedMb <= Math.min(heapMb, MachineMemory.ALWAYS_AFFORDABLE_BYTES >> 20)) {
            return inCode;
        }
        long machineMb = MachineMemory.bytes() >> 20;
        long freeMb = Math.max(machineMb / 8, (machineMb - heapMb) * 2 / 3);
        if (wantedMb <= freeMb
                || settings.sortMb() > machineMb) { // the engine refuses the latter, and names the setting
            return inCode;
        }
        return inCode.pool(SortPool.of((int) Math.min(freeMb, Setting.MAX_SORT_MB), settings.threads()));
    }
}
