package io.ringsort.bench.process;

import static io.ringsort.bench.process.FileChecks.require;

import io.ringsort.bench.data.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.SequenceFile;

/** Plain SequenceFiles of random bytes, in TeraSort's sizes: keys of 10 and values of 90. */
final class SequenceFiles {
    private SequenceFiles() {}

    /** Leaves a file of checksums beside it, as a job does. Without one, Hadoop reads far more slowly. */
    static void write(Path path, long size, SplittableRandom random) throws IOException {
        BytesWritable key = new BytesWritable(new byte[10]);
        BytesWritable value = new BytesWritable(new byte[90]);
        try (SequenceFile.Writer file = SequenceFile.createWriter(
                new Configuration(),
                SequenceFile.Writer.file(new org.apache.hadoop.fs.Path(path.toUri())),
                SequenceFile.Writer.keyClass(BytesWritable.class),
                SequenceFile.Writer.valueClass(BytesWritable.class),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
            while (file.getLength() < size) {
                random.nextBytes(key.getBytes());
                random.nextBytes(value.getBytes());
                file.append(key, value);
            }
        }
    }

    /** Each part file is in order, and holds the records that Hadoop's hash sends there. */
    static void requireSorted(Path in, List<Path> parts) throws IOException {
        long balance = sum(in, 0, 1, false);
        for (int part = 0; part < parts.size(); part++) {
            balance -= sum(parts.get(part), part, parts.size(), true);
        }
        require(balance == 0, "the records are not the input's");
    }

    private static long sum(Path file, int part, int parts, boolean sorted) throws IOException {
        BytesWritable previous = new BytesWritable();
        BytesWritable key = new BytesWritable();
        BytesWritable value = new BytesWritable();
        long sum = 0;
        try (SequenceFile.Reader records = new SequenceFile.Reader(
                new Configuration(), SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(file.toUri())))) {
            while (records.next(key, value)) {
                require(!sorted || previous.compareTo(key) <= 0, "the records are out of order");
                require((key.hashCode() & Integer.MAX_VALUE) % parts == part, "a record is in the wrong part file");
                previous.set(key);
                sum += Hashes.of(
                        Hashes.of(0, key.getBytes(), 0, key.getLength()), value.getBytes(), 0, value.getLength());
            }
        }
        return sum;
    }
}
