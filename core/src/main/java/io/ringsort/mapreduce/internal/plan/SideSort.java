package io.ringsort.mapreduce.internal.plan;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.mapreduce.JobContext;
import java.util.List;
import java.util.Properties;

/** The settings of the small sorts that a job needs beside its own. They take its temporary directories and encryption. */
public final class SideSort {
    private static final int SORT_MB = 8;

    private SideSort() {}

    public static Settings settings(SortSettings ofJob, JobContext job, int threads) {
        Properties properties = new Properties();
        for (Setting setting : List.of(Setting.TEMP_DIRS, Setting.ENCRYPT)) {
            for (String name : setting.names()) {
                job.property(name).ifPresent(value -> properties.setProperty(name, value));
            }
        }
        return Settings.resolve(ofJob.sortMb(SORT_MB).threads(threads), properties);
    }
}
