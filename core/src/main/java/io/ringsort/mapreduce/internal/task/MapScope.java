package io.ringsort.mapreduce.internal.task;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.Counter;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.RecordReader;
import io.ringsort.mapreduce.Split;
import io.ringsort.mapreduce.StandardCounter;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import io.ringsort.mapreduce.internal.input.ExternalReader;
import io.ringsort.mapreduce.internal.input.Located;
import io.ringsort.mapreduce.internal.plan.JobPlan;
import io.ringsort.mapreduce.internal.plan.MapSplit;
import org.jspecify.annotations.Nullable;

/** Runs a mapper over a split. A subclass says where its records go. */
abstract class MapScope extends TaskScope implements MapContext<Object, Object> {
    private final JobPlan.Input input;
    private final Split split;
    private final TaskFiles files;
    private final Counter inputRecords;

    private Split.Range range;
    private @Nullable RecordReader<Object, Object> reader;
    private long lengthBefore;
    private long bytesReadBefore;

    private String recordDescription = "";

    MapScope(JobPlan.Input input, MapSplit work, TaskHost host, CacheFiles cacheFiles) {
        super(host, cacheFiles);
        this.input = input;
        split = work.split();
        range = split.ranges().get(0);
        files = new TaskFiles(host.files(), work.versions(), counters.get(StandardCounter.BYTES_READ));
        inputRecords = counters.get(StandardCounter.MAP_INPUT_RECORDS);
    }

    /** Returns whether to go on reading. */
    boolean wantsMore() {
        return true;
    }

    final void runMapper() throws Exception {
        Mapper<Object, Object, Object, Object> mapper = input.mappers().get();
        runWithCleanUp(
                () -> {
                    mapper.setup(this);
                    checkHealthy();
                    runWithCleanUp(() -> mapSplit(mapper), () -> mapper.cleanup(this));
                },
                files::closeStreams);
    }

    private void mapSplit(Mapper<Object, Object, Object, Object> mapper) throws Exception {
        for (Split.Range next : split.ranges()) {
            if (!wantsMore()) {
                break;
            }
            host.checkCancelled();
            range = next;
            bytesReadBefore = files.bytesRead();
            stage = "to open " + range.file();
            try (RecordReader<Object, Object> records = input.format().open(range, this)) {
                mapRange(mapper, records);
                stage = "to close " + range.file();
            }
            stage = "in " + range.file();
            files.checkUnchanged(range.file());
            lengthBefore += range.length();
        }
        stage = "in cleanup, after " + range.file();
    }

    private void mapRange(Mapper<Object, Object, Object, Object> mapper, RecordReader<Object, Object> records)
            throws Exception {
        reader = records;
        try {
            while (wantsMore() && records.next()) {
                inputRecords.add(1);
                mapper.map(records.key(), records.value(), this);
                checkHealthy();
                tick();
            }
        } catch (Throwable e) {
            stage = "in " + range.file();
            Cleanup.after(
                    e,
                    () -> stage = records instanceof ExternalReader external
                            ? external.describePlace()
                            : "at offset " + records.offset() + " of " + range.file());
            if (records instanceof Located located && !(e instanceof CancelledException)) {
                Cleanup.after(e, () -> recordDescription = located.describeRecord());
            }
            throw e;
        } finally {
            reader = null;
        }
    }

    /** Returns the failure of the work named {@code what}, with the place that it had reached. */
    final JobException failure(String what, Throwable thrown) {
        return FailureWording.at(what + " failed " + stage, firstCause(thrown), recordDescription);
    }

    /** Counts stored bytes, which also suit a compressed file. For a format that reads no file it takes the reader's offset. */
    @Override
    final double progress() {
        long inRange = 0;
        if (reader instanceof ExternalReader external) {
            inRange = (long) (external.progress() * (double) range.length());
        } else if (reader != null) {
            long read = files.bytesRead() - bytesReadBefore;
            inRange = Math.min(range.length(), read > 0 ? read : Math.max(0, reader.offset() - range.start()));
        }
        return (double) (lengthBefore + inRange) / (double) Math.max(1, split.length());
    }

    @Override
    public final FileStore files() {
        return files;
    }

    @Override
    public final Split split() {
        return split;
    }

    @Override
    public final String file() {
        return reader instanceof ExternalReader external ? external.file() : range.file();
    }
}
