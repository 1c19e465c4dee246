package io.ringsort.mapreduce.internal.submit;

import static java.util.Objects.requireNonNull;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.spi.KeyPartitioner;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.internal.CodecFold;
import io.ringsort.mapreduce.JobContext;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.input.ListedFiles;
import io.ringsort.mapreduce.internal.output.OutputCommitter;
import io.ringsort.mapreduce.internal.output.TaskOutput;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import io.ringsort.mapreduce.internal.plan.Partitioning;
import io.ringsort.mapreduce.internal.plan.Partitions;
import io.ringsort.mapreduce.internal.plan.Shuffle;
import io.ringsort.mapreduce.internal.store.FileVersion;
import io.ringsort.mapreduce.internal.task.CacheFiles;
import io.ringsort.mapreduce.internal.task.CombineTask;
import io.ringsort.mapreduce.internal.task.MapTask;
import io.ringsort.mapreduce.internal.task.ReduceTask;
import io.ringsort.mapreduce.internal.task.Sampler;
import io.ringsort.mapreduce.internal.task.TaskHost;
import io.ringsort.mapreduce.internal.task.TieCheck;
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
    private final Partitions partitions;
    private final String staging;

    private final CacheFiles cacheFiles;

    /** A job that may run, and its map tasks in the order of the input. */
    public record Accepted(Submission submission, List<MapSplit> splits) {}

    private Submission(JobPlan plan, int maps, Partitions partitions, String staging, CacheFiles cacheFiles) {
        this.plan = plan;
        this.maps = maps;
        this.partitions = partitions;
        this.staging = staging;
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
            new OutputCommitter(plan, staging, reducers, job).validate();
            CacheFiles cacheFiles = CacheFiles.accept(plan.cacheFiles(), job.files());
            ListedFiles files = new ListedFiles(job);
            List<MapSplit> splits = MapSplit.listAll(plan.inputs(), files).stream()
                    .map(work -> new MapSplit(work.input(), work.split(), files.versionsOf(work.split())))
                    .toList();
            Partitions partitions = new Partitions(reducers, partitioning, List.of());
            return new Accepted(new Submission(plan, splits.size(), partitions, staging, cacheFiles), splits);
        } catch (IOException | InvalidPathException e) {
            throw FailureWording.at("cannot submit the job", e);
        }
    }

    /** Returns this submission with its key ranges chosen, if it needs them, which takes running its mappers. */
    public Submission sample(TaskHost host) {
        if (partitions.partitioning() != Partitioning.RANGES) {
            return this;
        }
        List<byte[]> boundaries = new Sampler(plan.inputs(), shuffle(), reducers(), host, cacheFiles).boundaries();
        return new Submission(
                plan, maps, new Partitions(reducers(), Partitioning.RANGES, boundaries), staging, cacheFiles);
    }

    public byte[] encode() {
        ByteSink out = new ByteSink();
        out.writeVLong(maps);
        out.writeVLong(reducers());
        out.writeString(partitions.partitioning().name());
        out.writeString(staging);
        FileVersion.writeAll(cacheFiles.versions(), out);
        partitions.boundaries().forEach(boundary -> out.encode(Codecs.BYTES, boundary));
        return Arrays.copyOf(out.array(), out.length());
    }

    public static Submission decode(JobPlan plan, byte[] bytes) {
        ByteSource in = new ByteSource().wrap(bytes, 0, bytes.length);
        int maps = in.readVInt();
        int reducers = in.readVInt();
        Partitioning partitioning = Partitioning.valueOf(in.readString());
        String staging = in.readString();
        CacheFiles cacheFiles = new CacheFiles(plan.cacheFiles(), FileVersion.readAll(in));
        List<byte[]> boundaries = new ArrayList<>();
        while (in.remaining() > 0) {
            boundaries.add(in.decode(Codecs.BYTES));
        }
        return new Submission(plan, maps, new Partitions(reducers, partitioning, boundaries), staging, cacheFiles);
    }

    public JobPlan plan() {
        return plan;
    }

    /** Returns the number of reducers, which is 0 in a map-only job. */
    public int reducers() {
        return partitions.count();
    }

    Partitions partitions() {
        return partitions;
    }

    /** Starts a check of this job's keys, or returns null if its hash and its order are known to agree. */
    public @Nullable TieCheck openTieCheck(JobContext job, int threads) {
        return partitions.partitioning() == Partitioning.CHECKED_HASH
                ? new TieCheck(shuffle().keys(), shuffle()::groupOrder, plan.sideSortSettings(job, threads))
                : null;
    }

    /** Returns the shuffle of a job that has reducers. */
    public Shuffle shuffle() {
        return requireNonNull(plan.shuffle(), "a map-only job has no shuffle");
    }

    /** Describes the sort of a job that has reducers: its order, its partitions and its combiner. */
    public Engine.Builder engineBuilder(Settings settings, TaskHost host) {
        Shuffle shuffle = shuffle();
        Engine.Builder builder = Engine.builder(shuffle.sortOrder(), settings).partitions(reducers());
        KeyPartitioner byBytes = shuffle.partitionerOfBytes(partitions);
        if (byBytes != null) {
            builder.partitioner(byBytes);
        }
        BinaryOperator<Object> fold = shuffle.fold();
        if (fold != null) {
            builder.fold(() -> new CodecFold<>(shuffle.values(), fold));
        } else if (shuffle.combiners() != null) {
            builder.combiner(CombineTask.combiner(shuffle, host, cacheFiles));
        }
        return builder;
    }

    public OutputCommitter committer(JobContext job) {
        return new OutputCommitter(plan, staging, reducers() > 0 ? reducers() : maps, job);
    }

    /** Runs an attempt as {@link MapTask#run} does. {@code sink} is null in a map-only job. */
    public TaskOutput map(
            MapSplit split,
            int number,
            String attempt,
            TaskHost host,
            @Nullable Collector sink,
            TieCheck.@Nullable KeyWriter ties) {
        MapTask.Destination to = sink == null ? null : new MapTask.Destination(shuffle(), partitions, sink, ties);
        return MapTask.run(
                plan.inputs().get(split.input()), split, output('m', number, attempt, host), host, cacheFiles, to);
    }

    /** Runs an attempt as {@link ReduceTask#run} does. */
    public TaskOutput reduce(
            RecordScanner records, int partition, String attempt, TaskHost host, TieCheck.@Nullable KeyWriter ties) {
        return new ReduceTask(output('r', partition, attempt, host), host, cacheFiles)
                .run(shuffle(), partitions.partitioning(), records, ties);
    }

    private TaskOutput output(char kind, int number, String attempt, TaskHost host) {
        return committer(host).newAttempt(OutputCommitter.taskName(kind, number), attempt, host::startSync);
    }
}
