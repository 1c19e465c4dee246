package io.ringsort.mapreduce.internal.task;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.collect.KeyPartitioner;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.internal.CodecFold;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.internal.base.FailureWording;
import io.ringsort.mapreduce.internal.base.FileVersion;
import io.ringsort.mapreduce.internal.base.SideSort;
import io.ringsort.mapreduce.internal.input.ListedFiles;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.plan.Partitioning;
import io.ringsort.mapreduce.internal.plan.Shuffle;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job: its plan, and what was decided when it was submitted. A cluster ships the decisions to each task,
 * which builds the plan again. All tasks of the run in one process share one instance.
 */
public final class Submission {
    private final JobPlan plan;
    private final int maps;
    private final int reducers;
    private final Partitioning partitioning;
    private final String staging;
    private final List<byte[]> boundaries;
    private final CacheFiles cacheFiles;

    /** A job that may run, and its map tasks in the order of the input. */
    public record Accepted(Submission submission, List<MapSplit> splits) {}

    private Submission(
            JobPlan plan,
            int maps,
            int reducers,
            Partitioning partitioning,
            String staging,
            List<byte[]> boundaries,
            CacheFiles cacheFiles) {
        this.plan = plan;
        this.maps = maps;
        this.reducers = reducers;
        this.partitioning = partitioning;
        this.staging = staging;
        this.boundaries = boundaries;
        this.cacheFiles = cacheFiles;
    }

    /** Checks a job and lists its input. It writes nothing. */
    public static Accepted accept(JobPlan plan, JobContext job) {
        try {
            Shuffle shuffle = plan.shuffle();
            int reducers = 0;
            Partitioning partitioning = Partitioning.NONE;
            if (shuffle != null) {
                shuffle.sortOrder(); // throws if the keys have none, or a registered one misreads them
                reducers = shuffle.reducerCount(job);
                partitioning = shuffle.partitioning(reducers);
            }
            String staging = OutputCommitter.newStagingPath(plan);
            new OutputCommitter(plan, staging, 0, job).validate();
            CacheFiles cacheFiles = CacheFiles.accept(plan, job.files());
            ListedFiles files = new ListedFiles(job);
            List<MapSplit> splits = MapSplit.listAll(plan, files).stream()
                    .map(work -> new MapSplit(work.input(), work.split(), files.versionsOf(work.split())))
                    .toList();
            return new Accepted(
                    new Submission(plan, splits.size(), reducers, partitioning, staging, List.of(), cacheFiles),
                    splits);
        } catch (IOException | InvalidPathException e) {
            throw FailureWording.at("cannot submit the job", e);
        }
    }

    /** Returns this submission with its key ranges chosen, if it needs them, which takes running its mappers. */
    public Submission sample(TaskHost host) {
        if (partitioning != Partitioning.RANGES) {
            return this;
        }
        return new Submission(plan, maps, reducers, partitioning, staging, Sampler.boundaries(this, host), cacheFiles);
    }

    public byte[] encode() {
        ByteSink out = new ByteSink();
        out.writeVLong(maps);
        out.writeVLong(reducers);
        out.writeString(partitioning.name());
        out.writeString(staging);
        FileVersion.writeAll(cacheFiles.versions(), out);
        boundaries.forEach(boundary -> out.encode(Codecs.BYTES, boundary));
        return Arrays.copyOf(out.array(), out.length());
    }

    public static Submission decode(JobPlan plan, byte[] bytes) {
        ByteSource in = new ByteSource().wrap(bytes, 0, bytes.length);
        int maps = in.readVInt();
        int reducers = in.readVInt();
        Partitioning partitioning = Partitioning.valueOf(in.readString());
        String staging = in.readString();
        CacheFiles cacheFiles = new CacheFiles(plan, FileVersion.readAll(in));
        List<byte[]> boundaries = new ArrayList<>();
        while (in.remaining() > 0) {
            boundaries.add(in.decode(Codecs.BYTES));
        }
        return new Submission(plan, maps, reducers, partitioning, staging, boundaries, cacheFiles);
    }

    public JobPlan plan() {
        return plan;
    }

    /** Returns the number of reducers, which is 0 in a map-only job. */
    public int reducers() {
        return reducers;
    }

    Partitioning partitioning() {
        return partitioning;
    }

    /** Starts a check of this job's keys, or returns null if its hash and its order are known to agree. */
    public @Nullable TieCheck openTieCheck(JobContext job, int threads) {
        return partitioning == Partitioning.CHECKED_HASH
                ? new TieCheck(shuffle(), SideSort.open(shuffle().groupOrder(), plan.settings(), job, threads))
                : null;
    }

    /** Returns the shuffle of a job that has reducers. */
    public Shuffle shuffle() {
        return requireNonNull(plan.shuffle(), "a map-only job has no shuffle");
    }

    /** Describes the sort of a job that has reducers: its order, its partitions and its combiner. */
    public Engine.Builder engineBuilder(Settings settings, TaskHost host) {
        Shuffle shuffle = shuffle();
        Engine.Builder builder = Engine.builder(shuffle.sortOrder(), settings).partitions(reducers);
        KeyPartitioner byBytes = shuffle.partitionerOfBytes(partitioning, reducers);
        if (byBytes != null) {
            builder.partitioner(byBytes);
        }
        BinaryOperator<Object> fold = shuffle.fold();
        if (fold != null) {
            builder.fold(() -> new CodecFold<>(shuffle.values(), fold));
        } else if (shuffle.combiners() != null) {
            builder.combiner(CombineTask.combiner(this, host));
        }
        return builder;
    }

    public OutputCommitter committer(JobContext job) {
        return new OutputCommitter(plan, staging, reducers > 0 ? reducers : maps, job);
    }

    /** Returns the encoded first key of each reducer but the first; fewer, if the sample had too few distinct keys. */
    List<byte[]> boundaries() {
        return boundaries;
    }

    CacheFiles cacheFiles() {
        return cacheFiles;
    }
}
