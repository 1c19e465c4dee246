package io.ringsort.mapreduce.internal.base;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.codec.internal.KeyOrder;
import io.ringsort.mapreduce.JobContext;
import java.util.List;
import java.util.Properties;

/** Opens the small sorts that a job needs beside its own. They spill where the job does, and as safely. */
public final class SideSort {
    private static final int SORT_MB = 8;

    private SideSort() {}

    public static SortBuffer open(KeyOrder order, SortSettings ofJob, JobContext job, int threads) {
        Properties properties = new Properties();
        for (Setting setting : List.of(Setting.TEMP_DIRS, Setting.ENCRYPT)) {
            for (String name : setting.names()) {
                job.property(name).ifPresent(value -> properties.setProperty(name, value));
            }
        }
        return Engine.builder(order, Settings.resolve(ofJob.sortMb(SORT_MB).threads(threads), properties))
                .openBuffer();
    }
}
