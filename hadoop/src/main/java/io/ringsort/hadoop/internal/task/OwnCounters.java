package io.ringsort.hadoop.internal.task;

import io.ringsort.buffer.internal.config.Property;
import io.ringsort.buffer.internal.config.SettingNames;
import java.lang.reflect.Method;
import java.util.Set;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.FileSystemCounter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.counters.Limits;

/**
 * The counters that the plugin adds to a job. Hadoop fails a job whose tasks have too many different counters between
 * them, which no one task can foresee. So a job that lists a fallback, as one does whose cluster chose the plugin for it,
 * gets ours only by asking.
 */
public final class OwnCounters {
    public static final String GROUP = "Ringsort";
    private static final Property WANTED = Property.flag(SettingNames.COUNTERS);

    /** Ours, the shuffle's six, and those of the input and output formats. */
    private static final int COUNTERS_TO_COME = 10;

    /** The same four. */
    private static final int GROUPS_TO_COME = 4;

    private static final Set<String> UNLIMITED_GROUPS =
            Set.of(TaskCounter.class.getName(), FileSystemCounter.class.getName());

    private final MapOutputCollector.Context context;
    private final boolean wanted;

    OwnCounters(MapOutputCollector.Context context) {
        this.context = context;
        wanted = areWanted(context.getJobConf());
    }

    private static boolean areWanted(JobConf job) {
        Property.Given given = WANTED.find(job::get);
        return given == null
                ? job.getTrimmedStrings(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR).length <= 1
                : Boolean.parseBoolean(given.text());
    }

    /** Counts a task that has ended, unless its own counters show that the job has no room for more. */
    void countTask(long spills) {
        if (wanted && taskLeavesRoom()) {
            context.getReporter().getCounter(GROUP, "MAP_TASKS").increment(1);
            context.getReporter().getCounter(GROUP, "SPILLS").increment(spills);
        }
    }

    /** Trying it would not do: Hadoop remembers that a limit was exceeded. */
    private boolean taskLeavesRoom() {
        Counters all;
        try {
            Method getCounters = Task.class.getDeclaredMethod("getCounters");
            getCounters.setAccessible(true);
            all = (Counters) getCounters.invoke(context.getMapTask());
        } catch (ReflectiveOperationException e) {
            return false;
        }
        int groups = GROUPS_TO_COME;
        int counters = COUNTERS_TO_COME;
        for (Counters.Group group : all) {
            if (!UNLIMITED_GROUPS.contains(group.getName())) {
                groups++;
                counters += group.size();
            }
        }
        return counters <= Limits.getCountersMax() && groups <= Limits.getGroupsMax();
    }
}
