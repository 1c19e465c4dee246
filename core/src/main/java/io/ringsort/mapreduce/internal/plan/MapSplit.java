package io.ringsort.mapreduce.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ringsort.codec.Codecs;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.internal.store.FileVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The work of one map task.
 *
 * @param input the index of its input among the job's
 * @param versions of the split's files, by their names
 */
public record MapSplit(int input, Split split, Map<String, FileVersion> versions) {
    public MapSplit(int input, Split split) {
        this(input, split, Map.of());
    }

    public byte[] encode() {
        ByteSink out = new ByteSink();
        out.writeVLong(input);
        out.encode(Codecs.BYTES, split.encode());
        FileVersion.writeAll(versions, out);
        return Arrays.copyOf(out.array(), out.length());
    }

    public static MapSplit decode(byte[] bytes) {
        ByteSource in = new ByteSource().wrap(bytes, 0, bytes.length);
        return new MapSplit(in.readVInt(), Split.decode(in.decode(Codecs.BYTES)), FileVersion.readAll(in));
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

    public static List<MapSplit> listAll(List<JobPlan.Input> inputs, JobContext job) throws IOException {
        List<MapSplit> splits = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            for (Split split : inputs.get(input).format().splits(job)) {
                splits.add(new MapSplit(input, requireNonNull(split, "split")));
            }
        }
        return splits;
    }
}
