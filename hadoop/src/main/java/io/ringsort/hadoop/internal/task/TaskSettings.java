package io.ringsort.hadoop.internal.task;

import io.ringsort.buffer.SettingException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.SettingNames;
import io.ringsort.buffer.internal.config.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.QuickSort;

/**
 * The engine's settings as a job's configuration gives them. System properties play no part. Hadoop parses its own
 * names, so that every value which the stock buffer runs with is accepted.
 *
 * @param warnings lines for the task's log
 */
public record TaskSettings(Settings engine, MemoryPlan memory, List<String> warnings) {

    public static TaskSettings of(JobConf job) {
        List<String> warnings = new ArrayList<>();
        Properties given = hadoopsNames(job);
        job.forEach(entry -> SettingNames.refuseNearMiss(entry.getKey()));
        for (Setting setting : Setting.values()) {
            String value =
                    setting == Setting.SORT_FACTOR ? null : job.get(setting.property()); // that name is Hadoop's too
            if (value != null && setting == Setting.TEMP_DIRS) {
                warnings.add(
                        setting.property() + " has no effect in Hadoop: spills go to the task's local directories");
            } else if (value != null) {
                given.remove(nameInHadoop(setting)); // which always has at least its default
                given.setProperty(setting.property(), value);
            }
        }
        given.putIfAbsent(Setting.COMPRESS.property(), Boolean.toString(job.getCompressMapOutput()));
        given.putIfAbsent(Setting.THREADS.property(), Integer.toString(defaultThreads(job)));
        if (!QuickSort.class.getName().equals(job.getTrimmed("map.sort.class", QuickSort.class.getName()))) {
            warnings.add("map.sort.class has no effect in Ringsort");
        }

        int sortMb = Settings.resolve(SortSettings.defaults(), given).sortMb();
        MemoryPlan memory = MemoryPlan.of(job, sortMb, Runtime.getRuntime().maxMemory());
        memory.warning().ifPresent(warnings::add);
        SortSettings overrides = SortSettings.defaults().sortMb(memory.ringMb());
        if (CryptoUtils.isEncryptedSpillEnabled(job)) {
            overrides = overrides.encrypt(true);
        }
        return new TaskSettings(Settings.resolve(overrides, given), memory, warnings);
    }

    /** Returns Hadoop's current name for a setting, or ours if it has none. */
    public static String nameInHadoop(Setting setting) {
        return setting.names().stream()
                .filter(name -> name.startsWith("mapreduce."))
                .findFirst()
                .orElse(setting.property());
    }

    private static Properties hadoopsNames(JobConf job) {
        Properties given = new Properties();
        copy(job, given, MRJobConfig.IO_SORT_MB, name -> job.getInt(name, 0));
        copy(job, given, MRJobConfig.MAP_SORT_SPILL_PERCENT, name -> job.getFloat(name, 0));
        copy(
                job,
                given,
                MRJobConfig.IO_SORT_FACTOR,
                name -> Math.max(2, Math.min(Setting.MAX_SORT_FACTOR, job.getInt(name, 0))));
        copy(job, given, MRJobConfig.MAP_COMBINE_MIN_SPILLS, name -> Math.max(0, job.getInt(name, 0)));
        return given;
    }

    private static void copy(JobConf job, Properties given, String name, Function<String, Number> parser) {
        if (job.get(name) != null) {
            Number value = read(job, name, parser);
            boolean whole = value.doubleValue() == value.intValue();
            given.setProperty(name, whole ? Integer.toString(value.intValue()) : value.toString());
        }
    }

    /** Returns a number that Hadoop parses, or says which setting is not one. */
    static <T extends Number> T read(JobConf job, String name, Function<String, T> parser) {
        try {
            return parser.apply(name);
        } catch (NumberFormatException e) {
            throw new SettingException(name + "=" + job.get(name) + " is refused: it must be a number", e);
        }
    }

    /** One more than the task's virtual cores, as the stock buffer has its spill thread: the rest belong to others. */
    private static int defaultThreads(JobConf job) {
        long virtualCores = Container.virtualCores(job);
        return (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), virtualCores + 1));
    }
}
