package io.ringsort.hadoop.internal.yarn;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.submit.Submission;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * All that a task needs to build its job again. It travels in the job's configuration as Base64, because Hadoop expands
 * variables in values, and XML cannot hold every character of an argument.
 *
 * <pre>
 * | definition's class name | index in the chain | the submission's decisions | arguments ... |
 * </pre>
 */
record ShippedJob(String definition, List<String> arguments, int index) {
    private static final String PROPERTY = "mapreduce.job.ringsort.submission";

    List<Job> chain(Configuration conf) {
        return JobPlan.chain(definition, conf.getClassLoader(), arguments);
    }

    JobPlan plan(Configuration conf) {
        List<Job> chain = chain(conf);
        if (index < 0 || index >= chain.size()) {
            throw new JobException(definition + " has no job at index " + index + ": it defines " + chain.size());
        }
        return JobPlan.of(chain.get(index));
    }

    void store(Submission submission, Configuration conf) {
        ByteSink out = new ByteSink();
        out.writeString(definition);
        out.writeVLong(index);
        out.encode(Codecs.BYTES, submission.encode());
        arguments.forEach(out::writeString);
        conf.set(PROPERTY, Base64.getEncoder().encodeToString(Arrays.copyOf(out.array(), out.length())));
    }

    static Submission load(Configuration conf) {
        byte[] bytes = Base64.getDecoder().decode(conf.get(PROPERTY));
        ByteSource in = new ByteSource().wrap(bytes, 0, bytes.length);
        String definition = in.readString();
        int index = in.readVInt();
        byte[] decisions = in.decode(Codecs.BYTES);
        List<String> arguments = new ArrayList<>();
        while (in.remaining() > 0) {
            arguments.add(in.readString());
        }
        return Submission.decode(new ShippedJob(definition, arguments, index).plan(conf), decisions);
    }
}
