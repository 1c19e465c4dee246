package io.ringsort.bench.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.bench.measure.Knobs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefComparator;
import org.apache.lucene.util.OfflineSorter;

/**
 * Lucene's {@code OfflineSorter} at its best: on bytes that sort as they are, which take its radix sort, and with a thread
 * of its own. It reads a file and writes another.
 *
 * <pre>
 * | city | 00 | inverted time: 8 | position: 4 | cents: 4 | customer |
 * </pre>
 */
final class LuceneSort {
    private static final int MAX_RECORD_BYTES = 1024;

    private LuceneSort() {}

    static void run(Errand errand) throws IOException {
        Knobs knobs = errand.knobs();
        ExecutorService threads = Executors.newFixedThreadPool(knobs.threads());
        try (Directory directory = FSDirectory.open(errand.temp())) {
            String input = write(errand, directory);
            OfflineSorter sorter = new OfflineSorter(
                    directory,
                    "sort",
                    BytesRefComparator.NATURAL,
                    OfflineSorter.BufferSize.megabytes(Math.max(1, knobs.sortMb() / knobs.threads())),
                    knobs.sortFactor(),
                    -1,
                    threads,
                    knobs.threads());
            String output = sorter.sort(input);
            try (var in = new OfflineSorter.ByteSequencesReader(
                    directory.openChecksumInput(output, IOContext.READONCE), output)) {
                for (BytesRef next; (next = in.next()) != null; ) {
                    errand.out().accept(decode(next));
                }
            }
            directory.deleteFile(input);
            directory.deleteFile(output);
        } finally {
            threads.shutdown();
        }
    }

    private static String write(Errand errand, Directory directory) throws IOException {
        IndexOutput file = directory.createTempOutput("input", "", IOContext.DEFAULT);
        try (var out = new OfflineSorter.ByteSequencesWriter(file)) {
            ByteBuffer bytes = ByteBuffer.allocate(MAX_RECORD_BYTES);
            for (int i = 0; i < errand.count(); i++) {
                Purchase next = errand.purchases().next();
                bytes.clear().put(next.city().getBytes(UTF_8)).put((byte) 0).putLong(~next.time());
                bytes.putInt(i).putInt(next.cents()).put(next.customer().getBytes(UTF_8));
                out.write(bytes.array(), 0, bytes.position());
            }
            CodecUtil.writeFooter(file);
        }
        return file.getName();
    }

    private static Purchase decode(BytesRef record) {
        ByteBuffer bytes = ByteBuffer.wrap(record.bytes, record.offset, record.length);
        int cityLength = 0;
        while (bytes.get() != 0) {
            cityLength++;
        }
        long time = ~bytes.getLong();
        int cents = (int) bytes.getLong();
        return new Purchase(
                new String(record.bytes, record.offset, cityLength, UTF_8),
                time,
                new String(record.bytes, bytes.position(), bytes.remaining(), UTF_8),
                cents);
    }
}
