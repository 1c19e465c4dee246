package io.ringsort.hadoop;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.SettingException;
import io.ringsort.hadoop.internal.yarn.YarnSubmitter;
import io.ringsort.mapreduce.Counters;
import io.ringsort.mapreduce.JobDefinition;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.JobResult;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.GenericOptionsParser;

/**
 * Runs the jobs of a {@link JobDefinition} as ordinary Hadoop jobs, on the cluster that a {@link Configuration} names.
 * Paths are Hadoop's, so by default they are in HDFS. The configuration is copied, and never changed.
 *
 * <p>The jars that hold the definition and Ringsort are sent to the tasks, with any that {@code -libjars} has named. A
 * job is refused before any work, with a {@link JobException} for a missing input or an existing output, or a {@link
 * SettingException}. Once submitted it goes on, and commits, even if this JVM exits.
 *
 * <p>{@code Job.settings} wins over the configuration, but cannot turn encryption off. Cache files are copied to each
 * machine once, and one that grows before that is refused. Input in {@code .bz2} is read with the cluster's Commons
 * Compress; a submitter on {@code hadoop-client-runtime} needs that jar to sample it for {@code totalOrder()}.
 *
 * <p>A failed task is retried. One attempt at a time may commit, when the application master allows it, and the last
 * counts. The files are checked after each rename, so a store whose rename stops halfway gives whole output or a failed
 * job. A failed job throws the task's {@link JobException}. Your exception is its cause if its fields are plain JDK
 * values or enums; otherwise only the message comes back. A cancelled job's {@code await} returns if the output was
 * committed first, whatever Hadoop shows.
 *
 * <p>Counters fall under Hadoop's limit of 120, and {@code SPILLED_RECORDS} includes the shuffle's. If neither the
 * master nor a history server has the final ones, the result's {@code counters()} throws, and the handle keeps the last
 * seen.
 *
 * <p>A submitter that exits leaves a small directory, whose name starts with {@code ringsort-mailbox-}, in its Hadoop
 * staging area. A master that dies or is preempted is restarted and runs all tasks again, with no call to your format's
 * {@code abort}. If the master is gone for good, the submitter aborts the job. If the submitter has exited too, nothing
 * does. In that case, or if a task outlives the job, delete the {@code .ringsort-job-} directory beside the output, and
 * an output without {@code _SUCCESS}.
 */
public final class YarnRunner {
    private static final String USAGE =
            "usage: hadoop jar ringsort-hadoop-VERSION-runner.jar -libjars YOUR.jar [-Dname=value]... CLASS [ARGUMENT]...";

    private YarnRunner() {}

    /**
     * Runs a chain of jobs, one after another, and returns their results. A job that fails ends the chain, and the
     * outputs of those before it stay. If any output exists, no job runs.
     *
     * @throws JobException if a job is refused or fails
     * @throws CancelledException if this thread is interrupted, or a job is killed
     */
    public static List<JobResult> run(
            Configuration cluster, Class<? extends JobDefinition> definition, String... arguments) {
        return YarnSubmitter.runChain(seeing(definition, cluster), definition.getName(), List.of(arguments));
    }

    /** Checks the job at {@code index} in a definition's chain, 0 for the first, and starts it. */
    public static JobHandle submit(
            Configuration cluster, Class<? extends JobDefinition> definition, int index, String... arguments) {
        return YarnSubmitter.submit(seeing(definition, cluster), definition.getName(), List.of(arguments), index);
    }

    private static Configuration seeing(Class<?> definition, Configuration cluster) {
        Configuration conf = new Configuration(cluster);
        conf.setClassLoader(definition.getClassLoader());
        return conf;
    }

    /**
     * Runs a chain from the command line, and prints each job's counters. It exits with 1 if a job is refused or fails,
     * and with 2 if the command is wrong.
     *
     * @param command Hadoop's generic options, then the definition's class, then its arguments
     */
    public static void main(String[] command) throws IOException {
        GenericOptionsParser options = new GenericOptionsParser(new Configuration(), command);
        List<String> rest = List.of(options.getRemainingArgs());
        if (!options.isParseSuccessful() || rest.isEmpty() || rest.get(0).startsWith("-")) {
            System.err.println(USAGE);
            System.exit(2);
        }
        try {
            YarnSubmitter.runChain(options.getConfiguration(), rest.get(0), rest.subList(1, rest.size()))
                    .forEach(YarnRunner::print);
        } catch (RingsortException | IllegalArgumentException e) {
            System.err.println("ringsort: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void print(JobResult result) {
        System.out.println(result.name() + " took " + result.elapsed().toSeconds() + " s");
        Counters counters;
        try {
            counters = result.counters();
        } catch (IllegalStateException lost) {
            System.err.println("ringsort: " + lost.getMessage());
            return;
        }
        counters.asMap().forEach((group, counts) -> {
            System.out.println("  " + group);
            counts.forEach((name, count) -> System.out.println("    " + name + "=" + count));
        });
    }
}
