package io.ringsort.hadoop.internal.format;

import io.ringsort.hadoop.internal.yarn.HadoopFileStore;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;

/** The configuration that a user gave with a format. Any thread may make copies of it. */
final class FormatSettings {
    /** Hadoop's own resources. A library's, such as {@code hbase-site.xml}, are there only if the user has added them. */
    private static final Pattern HADOOPS = Pattern.compile("(core|hdfs|hdfs-rbf|mapred|yarn)-(default|site)\\.xml");

    private final JobConf given;

    /** It reads its resources only when it is asked. */
    private final Configuration defaults = new Configuration();

    FormatSettings(Configuration conf) {
        given = new JobConf(conf);
    }

    /** Returns whether the user's code has set a property, or has loaded it from a file or another configuration. */
    boolean isSet(String name) {
        String[] sources = given.getPropertySources(name);
        if (sources != null && !HADOOPS.matcher(sources[sources.length - 1]).matches()) {
            return true;
        }
        String value = given.getRaw(name); // Hadoop notes no source for what another configuration has added
        return value != null && !value.equals(defaults.getRaw(name));
    }

    /**
     * Returns a configuration for one instance of the format. On a cluster it starts from the job's, which a definition cannot
     * see, and shares its credentials, so that the tokens which the format obtains at submission reach the tasks.
     */
    JobConf copyFor(FileStore runners) {
        if (!(runners instanceof HadoopFileStore cluster)) {
            JobConf local = new JobConf(given);
            BufferedLocalFileSystem.offerTo(local);
            return local;
        }
        JobConf conf = new JobConf(cluster.conf());
        for (Map.Entry<String, String> property : given) {
            if (isSet(property.getKey())) {
                conf.set(property.getKey(), property.getValue());
            }
        }
        conf.getCredentials().mergeAll(given.getCredentials());
        return conf;
    }

    /** Sets a property that holds paths, unless Hadoop would then read others. */
    static void setPaths(JobConf conf, String name, String paths) {
        conf.set(name, paths);
        if (!paths.equals(conf.get(name))) {
            throw new JobException("Hadoop's formats cannot use " + paths + ", since they would expand its ${...}");
        }
    }

    /** Sets what Hadoop tells each task of itself. */
    static void describeTask(JobConf conf, TaskAttemptID attempt) {
        conf.set(MRJobConfig.ID, attempt.getJobID().toString());
        conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
        conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
        conf.setBoolean(MRJobConfig.TASK_ISMAP, attempt.getTaskType() == TaskType.MAP);
        conf.setInt(MRJobConfig.TASK_PARTITION, attempt.getTaskID().getId());
    }
}
