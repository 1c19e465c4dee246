package io.ringsort.hadoop.internal.task;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.spi.EngineStatistics;
import io.ringsort.buffer.internal.spi.Listener;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The engine in a Hadoop map task: set up from the job, reporting to the task, and ending in {@code file.out}. */
public final class TaskSort {
    /** What puts records into a sort: Hadoop's objects, or a Ringsort job. */
    public interface Client {
        /** Says which way the keys are sorted and why, for the task's log. */
        String path();

        /** Returns an engine with the order, the partitions and the combiner. */
        Engine.Builder engine(Settings settings);

        /** Returns the counts so far. Any thread may call it. */
        TaskReport.Tally tally(EngineStatistics figures);
    }

    private final JobConf job;
    private final MapTask task;
    private final Client client;
    private final @Nullable CompressionCodec codec;
    private final TaskStorage storage;
    private final SortBuffer buffer;
    private final TaskReport report;
    private final ProgressReporter reporter;

    /** Hadoop drops a collector without closing it if the task fails before its first record. */
    private final WeakReference<Object> holder;

    private boolean flushed;
    private @Nullable IOException flushFailure;

    /** @param holder the object that Hadoop holds, to which {@code client} must not refer */
    public TaskSort(MapOutputCollector.Context context, Client client, Object holder) throws IOException {
        MapOutputWriter.checkHadoop();
        this.client = client;
        this.holder = new WeakReference<>(holder);
        job = context.getJobConf();
        task = context.getMapTask();
        report = new TaskReport(context);
        codec = job.getCompressMapOutput()
                ? ReflectionUtils.newInstance(job.getMapOutputCompressorClass(DefaultCodec.class), job)
                : null;
        TaskSettings settings = TaskSettings.of(job);
        TaskThreads threads = new TaskThreads();
        storage = new TaskStorage(job, task.getMapOutputFile(), this::spills);
        reporter = new ProgressReporter(job, threads, this::beat);
        report.started(client.path(), settings);
        buffer = client.engine(settings.engine())
                .mappedBytes(settings.memory().windowsMb() << 20)
                .storage(storage)
                .threadFactory(threads)
                .listener(new Listener() {
                    @Override
                    public void heartbeat() {
                        context.getReporter().progress();
                    }
                })
                .openBuffer();
        try {
            reporter.start();
        } catch (Error e) { // no thread is to be had
            buffer.close();
            throw e;
        }
    }

    public SortBuffer buffer() {
        return buffer;
    }

    /**
     * Writes the output and closes the sort, the first time; later calls end as that one did.
     *
     * @param lastRecords closes any collectors that the client has added to the buffer
     */
    public synchronized void flush(Runnable lastRecords) throws IOException {
        if (flushFailure != null) {
            throw flushFailure;
        }
        if (!flushed) {
            Closeable release = this::close;
            try (release) {
                lastRecords.run();
                buffer.collector().close();
                writeOutput();
            } catch (IOException | RuntimeException e) {
                flushFailure = CheckedFailures.asIoException(e);
                throw flushFailure;
            } catch (Error e) {
                flushFailure = CheckedFailures.asIoException(e);
                throw e;
            }
            flushed = true;
        }
    }

    private void writeOutput() throws IOException {
        Path file = task.getMapOutputFile().getOutputFileForWrite(expectedOutputBytes());
        try (MapOutputWriter out = new MapOutputWriter(job, codec, file)) {
            buffer.finishInto(block -> write(block, out));
            storage.checkSpillLimit();
            long size = out.commit();
            task.getSortPhase().complete();
            count();
            report.finished(buffer.statistics(), size);
        }
    }

    private void write(Block block, MapOutputWriter out) {
        try {
            out.write(block);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        task.getSortPhase().set((float) block.partition() / job.getNumReduceTasks());
    }

    /** Too high a guess would make Hadoop refuse a disk that has room. */
    private long expectedOutputBytes() {
        EngineStatistics figures = buffer.statistics();
        return figures.combineInputRecords() > 0 || codec != null
                ? LocalDirAllocator.SIZE_UNKNOWN
                : figures.bytes() + 2 * figures.records();
    }

    private long spills() {
        return buffer.statistics().spills();
    }

    private void beat() {
        if (holder.refersTo(null)) {
            release();
        } else {
            count();
        }
    }

    private void count() {
        EngineStatistics figures = buffer.statistics();
        report.count(client.tally(figures), figures);
    }

    /** Stops a flush that is under way, and so takes no lock. */
    public void close() throws IOException {
        try {
            release();
        } catch (RuntimeException e) {
            throw CheckedFailures.asIoException(e);
        }
    }

    private void release() {
        reporter.stop();
        buffer.close();
    }
}
