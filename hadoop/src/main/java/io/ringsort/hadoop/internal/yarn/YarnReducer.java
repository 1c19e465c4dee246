package io.ringsort.hadoop.internal.yarn;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.mapreduce.internal.submit.Submission;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.jspecify.annotations.Nullable;

/** Runs a Ringsort reduce task over the records that Hadoop has fetched and merged. */
final class YarnReducer extends Reducer<Encoded, Encoded, Object, Object> {
    @Override
    public void run(Context context) throws IOException {
        new StatusDirectory(context.getConfiguration()).guard(context, () -> {
            Submission job = ShippedJob.load(context.getConfiguration());
            int partition = context.getTaskAttemptID().getTaskID().getId();
            Shuffled shuffled = new Shuffled(context, partition);
            RecordScanner records = new RecordScanner(shuffled);
            records.enter(partition);
            YarnHost host = new YarnHost(context, fraction -> context.progress());
            String attempt = context.getTaskAttemptID().toString();
            YarnCommitter.setOutput(context, job.reduce(records, partition, attempt, host, null));
        });
    }

    /** Gathers Hadoop's records into blocks. A failure sticks, so a reducer that swallows it cannot skip records. */
    private static final class Shuffled implements BlockSource {
        private final ReduceContext<Encoded, Encoded, ?, ?> context;
        private final int partition;
        private @Nullable RuntimeException failure;

        Shuffled(ReduceContext<Encoded, Encoded, ?, ?> context, int partition) {
            this.context = context;
            this.partition = partition;
        }

        @Override
        public boolean fill(Block block) {
            if (failure != null) {
                throw failure;
            }
            try {
                block.reset(partition);
                RecordBuilder out = new RecordBuilder(block.bytes());
                while (!block.isFull() && context.nextKeyValue()) {
                    append(context.getCurrentKey(), context.getCurrentValue(), out);
                    block.addRecords(1);
                }
                return block.records() > 0;
            } catch (IOException e) {
                failure = new UncheckedIOException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                failure = new CancelledException("the task was interrupted", e);
            } catch (RuntimeException e) {
                failure = e;
            }
            throw failure;
        }

        private static void append(Encoded key, Encoded value, RecordBuilder out) throws IOException {
            ByteSink bytes = out.begin();
            key.write(bytes);
            out.endKey();
            value.write(bytes);
            out.end();
            out.keep();
        }
    }
}
