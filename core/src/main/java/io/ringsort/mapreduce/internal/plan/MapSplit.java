package io.ringsort.mapreduce.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.internal.Bytes;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.Split;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The work of one map task.
 *
 * @param input the index of its input among the job's
 */
public record MapSplit(int input, Split split) {
    public byte[] encode() {
        byte[] encoded = split.encode();
        return ByteBuffer.allocate(Integer.BYTES + encoded.length)
                .putInt(input)
                .put(encoded)
                .array();
    }

    public static MapSplit decode(byte[] bytes) {
        return new MapSplit(
                Bytes.getInt(bytes, 0), Split.decode(Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length)));
    }

    /** Returns the split's share of the work. A format may give its splits no length at all. */
    public long weight() {
        return Math.max(1, split.length());
    }

    public static long weight(List<MapSplit> splits) {
        long weight = 0;
        for (MapSplit split : splits) {
            weight += split.weight();
        }
        return weight;
    }

    public static List<MapSplit> listAll(JobPlan plan, JobContext job) throws IOException {
        List<MapSplit> splits = new ArrayList<>();
        for (int input = 0; input < plan.inputs().size(); input++) {
            for (Split split : plan.inputs().get(input).format().splits(job)) {
                splits.add(new MapSplit(input, requireNonNull(split, "split")));
            }
        }
        return splits;
    }
}
