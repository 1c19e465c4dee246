package io.ringsort.hadoop.internal.yarn;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.codec.Codec;
import io.ringsort.hadoop.internal.task.TaskSettings;
import io.ringsort.hadoop.internal.task.TaskThreads;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.JobResult;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.submit.Chain;
import io.ringsort.mapreduce.internal.submit.Submission;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.jpountz.lz4.LZ4Factory;
import org.agrona.DirectBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.util.ClassUtil;

/** Checks a Ringsort job, and submits it as an ordinary Hadoop job. */
public final class YarnSubmitter {
    /** Where {@code -libjars} puts its jars. */
    private static final String LIBJARS = "tmpjars";

    private YarnSubmitter() {}

    /** Runs the jobs of a definition one after another, unless the output of any exists. */
    public static List<JobResult> runChain(Configuration cluster, String definition, List<String> arguments) {
        var chain = new ShippedJob(definition, arguments, 0).chain(cluster);
        return Chain.run(
                chain,
                new YarnHost(cluster).files(),
                index -> submit(cluster, definition, arguments, index).await());
    }

    public static JobHandle submit(Configuration cluster, String definition, List<String> arguments, int index) {
        ShippedJob shipped = new ShippedJob(definition, arguments, index);
        try {
            long startNanos = System.nanoTime();
            Job job = Job.getInstance(cluster);
            JobConf conf = (JobConf) job.getConfiguration();
            JobPlan plan = shipped.plan(conf);
            applySettings(plan.settings(), conf);
            TaskSettings.of(conf); // refuses a bad setting now, and not in every task
            YarnHost host = new YarnHost(conf);
            Submission.Accepted accepted = Submission.accept(plan, host);
            Submission submission = accepted.submission().sample(host);

            shipped.store(submission, conf);
            describe(job, submission);
            shipJars(job, conf.getClassByName(shipped.definition()));
            host.distributeCacheFiles(plan, job);
            TokenCache.obtainTokensForNamenodes(
                    job.getCredentials(), host.files().roots(), conf);
            StatusDirectory.choosePath(conf, stagingArea(conf));
            TaskThreads threads = new TaskThreads();
            YarnInput.submit(job, accepted.splits());
            return YarnJob.watch(
                    job, plan.name(), new JobOutcome(conf, submission.committer(host)), startNanos, threads);
        } catch (IOException | ClassNotFoundException e) {
            throw new JobException("cannot submit the job: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("the submission was interrupted", e);
        }
    }

    /** Sets each under Hadoop's name where there is one, so that the shuffle and the reducers follow it too. */
    private static void applySettings(SortSettings settings, JobConf conf) {
        settings.asMap().forEach((name, value) -> {
            Setting setting = Setting.named(name).orElseThrow();
            if (setting == Setting.COMPRESS) {
                conf.setMapOutputCompressorClass(Lz4Codec.class);
                conf.setCompressMapOutput(value.equals("lz4"));
                conf.set(name, value);
            } else if (setting != Setting.ENCRYPT || Boolean.parseBoolean(value)) { // never weaken the cluster's rule
                conf.set(TaskSettings.nameInHadoop(setting), value);
            }
        });
    }

    private static void describe(Job job, Submission submission) {
        job.setJobName(submission.plan().name());
        job.getConfiguration().setBoolean(Job.USED_GENERIC_PARSER, true); // or Hadoop tells users to write a Tool
        job.setInputFormatClass(YarnInput.class);
        job.setMapperClass(YarnMapper.class);
        job.setOutputFormatClass(YarnOutput.class);
        job.setNumReduceTasks(submission.reducers());
        job.getConfiguration().set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, YarnCollector.class.getName());
        job.setPartitionerClass(YarnCollector.AnyPartition.class);
        job.setMapOutputKeyClass(Encoded.class);
        job.setMapOutputValueClass(Encoded.class);
        job.setSortComparatorClass(Encoded.Order.class);
        job.setGroupingComparatorClass(Encoded.OneGroup.class);
        job.setReducerClass(YarnReducer.class);
        // A cluster may let a job succeed without the records of some of its tasks.
        job.getConfiguration().setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0);
        job.getConfiguration().setInt(MRJobConfig.REDUCE_FAILURES_MAXPERCENT, 0);
    }

    /** Ships the jars that the definition and Ringsort were loaded from, which may all be one. */
    private static void shipJars(Job job, Class<?> definition) {
        Configuration conf = job.getConfiguration();
        Set<String> names = new LinkedHashSet<>();
        Set<String> libjars = new LinkedHashSet<>(conf.getStringCollection(LIBJARS));
        libjars.forEach(jar -> names.add(new Path(jar).getName()));
        Class<?>[] needed = {
            definition,
            YarnSubmitter.class,
            JobPlan.class,
            SortSettings.class,
            Codec.class,
            DirectBuffer.class,
            LZ4Factory.class
        };
        for (Class<?> type : needed) {
            String jar = ClassUtil.findContainingJar(type);
            if (jar != null && names.add(new File(jar).getName())) {
                if (job.getJar() == null) {
                    job.setJar(jar);
                } else {
                    libjars.add(new File(jar).toURI().toString());
                }
            }
        }
        if (!libjars.isEmpty()) {
            conf.setStrings(LIBJARS, libjars.toArray(String[]::new));
        }
    }

    private static Path stagingArea(Configuration conf) throws IOException, InterruptedException {
        Cluster cluster = new Cluster(conf);
        try {
            return cluster.getStagingAreaDir();
        } finally {
            cluster.close();
        }
    }
}
