package io.ringsort.buffer.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.files.TempStorage;
import io.ringsort.buffer.internal.memory.OffHeap;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.ring.Ring;
import io.ringsort.buffer.internal.ring.Trailer;
import io.ringsort.buffer.internal.spi.Listener;
import io.ringsort.buffer.internal.spill.BlockReader;
import io.ringsort.buffer.internal.spill.DiskRun;
import io.ringsort.buffer.internal.spill.Run;
import io.ringsort.buffer.internal.spill.RunStore;
import io.ringsort.buffer.internal.spill.SpillFile;
import io.ringsort.buffer.internal.spill.SpillWriter;
import io.ringsort.buffer.internal.spill.Windows;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.task.WorkerPool;
import io.ringsort.codec.internal.ByteSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Properties;
import java.util.Random;

/** What a test of one stage needs: workers, and records as blocks and back. */
public final class Stages {
    private Stages() {}

    /** A record whose key and value are text, one byte to a character. */
    public record Row(int partition, String key, String value) {
        public static final Comparator<Row> ORDER =
                Comparator.comparingInt(Row::partition).thenComparing(Row::key);
    }

    public static Meter meter() {
        return new Meter(new Listener() {}, 1);
    }

    public static WorkerPool workers(int threads) {
        return new WorkerPool(threads, work -> new Thread(work, "ringsort-worker"), meter());
    }

    public static Settings settings(SortSettings settings) {
        return Settings.resolve(settings, new Properties());
    }

    public static Ring ring(SortSettings settings) {
        Settings resolved = settings(settings);
        return new Ring(resolved, (long) resolved.sortMb() << 20, Long.MAX_VALUE, OffHeap.CURRENT::allocate, meter());
    }

    /** Returns rows with {@code keys} different keys, of unlike lengths, whose values tell where they came from. */
    public static List<Row> rows(long seed, int count, int keys, int partitions) {
        Random random = new Random(seed);
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int key = random.nextInt(keys);
            rows.add(new Row(random.nextInt(partitions), "k".repeat(key % 20) + key, seed + "/" + i));
        }
        return rows;
    }

    public static List<Row> sorted(List<Row> rows) {
        return rows.stream().sorted(Row.ORDER).toList();
    }

    private static void append(Row row, RecordBuilder builder) {
        ByteSink out = builder.begin();
        out.write(row.key().getBytes(ISO_8859_1));
        builder.endKey();
        out.write(row.value().getBytes(ISO_8859_1));
        builder.end();
    }

    /** Returns the rows as a frame for the ring, with partitions of one byte. */
    public static ByteSink frame(List<Row> rows) {
        return frame(rows, Trailer.of(256));
    }

    public static ByteSink frame(List<Row> rows, Trailer trailer) {
        ByteSink frame = new ByteSink();
        RecordBuilder builder = new RecordBuilder(frame);
        for (Row row : rows) {
            append(row, builder);
            trailer.append(frame, row.partition());
            builder.keep();
        }
        return frame;
    }

    /** Returns sorted rows as blocks of up to {@code perBlock}. */
    public static BlockSource source(List<Row> rows, int perBlock) {
        Deque<Row> left = new ArrayDeque<>(rows);
        return block -> {
            if (left.isEmpty()) {
                return false;
            }
            block.reset(left.peek().partition());
            RecordBuilder builder = new RecordBuilder(block.bytes());
            while (block.records() < perBlock && !left.isEmpty() && left.peek().partition() == block.partition()) {
                append(left.remove(), builder);
                builder.keep();
                block.addRecords(1);
            }
            return true;
        };
    }

    public static Row row(int partition, RecordView record) {
        return new Row(
                partition,
                new String(record.array(), record.keyOffset(), record.keyLength(), ISO_8859_1),
                new String(record.array(), record.valueOffset(), record.valueLength(), ISO_8859_1));
    }

    public static List<Row> drain(BlockSource source) {
        List<Row> rows = new ArrayList<>();
        RecordView record = new RecordView();
        source.drainTo(block -> {
            int before = rows.size();
            for (int at = 0; at < block.length(); at = record.end()) {
                record.wrap(block.array(), at);
                rows.add(row(block.partition(), record));
            }
            assertThat(block.records()).isPositive().isEqualTo(rows.size() - before);
        });
        return rows;
    }

    /** Writes sorted rows as a run of several files. */
    public static Run spill(List<Row> rows, int files, RunStore store) {
        SpillFile[] parts = new SpillFile[files];
        for (int i = 0; i < files; i++) {
            BlockSource part = source(rows.subList(rows.size() * i / files, rows.size() * (i + 1) / files), 300);
            parts[i] = SpillWriter.write(store, 1 << 20, 1 << 20, part::drainTo);
        }
        return new DiskRun(store, 0, parts);
    }

    /** Returns a store that closes with {@code workers}. */
    public static RunStore store(WorkerPool workers, SortSettings settings) {
        Settings resolved = settings(settings);
        return workers.lifecycle().own(new RunStore(new TempStorage(resolved.tempDirs()), resolved, meter()));
    }

    public static BlockReader reader(WorkerPool workers, RunStore store, long mappedBytes) {
        return new BlockReader(store.newCodec(), workers.lifecycle().own(new Windows(store, workers, mappedBytes)));
    }
}
