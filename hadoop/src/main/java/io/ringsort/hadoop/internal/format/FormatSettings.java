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
    /** The resources that every configuration loads by itself. */
    private static final Pattern DEFAULTS = Pattern.compile("[a-z-]+-(default|site)\\.xml");

    private final JobConf given;

    FormatSettings(Configuration conf) {
        given = new JobConf(conf);
    }

    /** Returns whether the user's code has set a property, or has loaded it from a file of its own. */
    boolean isSet(String name) {
        String[] sources = given.getPropertySources(name);
        return sources != null && !DEFAULTS.matcher(sources[sources.length - 1]).matches();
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
