package io.ringsort.bench.process;

import com.fasterxml.sort.SortConfig;
import com.fasterxml.sort.std.RawTextLineReader;
import com.fasterxml.sort.std.RawTextLineWriter;
import com.fasterxml.sort.std.TextFileSorter;
import io.ringsort.KeySorter;
import io.ringsort.Sorter;
import io.ringsort.buffer.SortStatistics;
import io.ringsort.codec.Codecs;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A Java program that sorts a file's lines with a library. Both libraries get the lines as byte arrays from the same
 * reader, and give them to the same writer. Arguments: the {@link Tool}, its memory in MiB, the input, the
 * output, and whether Ringsort prints its statistics.
 */
public final class LibrarySort {
    private LibrarySort() {}

    public static void main(String[] args) throws IOException {
        try (InputStream in = new FileInputStream(args[2]);
                OutputStream out = new BufferedOutputStream(new FileOutputStream(args[3]), 1 << 16)) {
            RawTextLineReader reader = new RawTextLineReader(in);
            RawTextLineWriter writer = new RawTextLineWriter(out);
            if (Tool.valueOf(args[0]) == Tool.SORTER) {
                SortStatistics statistics = withRingsort(reader, writer); // its settings are system properties
                if (Boolean.parseBoolean(args[4])) {
                    System.out.println(statistics.asMap());
                    statistics.advice().forEach(System.out::println);
                }
            } else {
                withJavaMergeSort(reader, writer, Long.parseLong(args[1]) << 20);
            }
        }
    }

    private static SortStatistics withRingsort(RawTextLineReader reader, RawTextLineWriter writer) throws IOException {
        try (KeySorter<byte[]> sorter = Sorter.of(Codecs.BYTES).open()) {
            for (byte[] line; (line = reader.readNext()) != null; ) {
                sorter.add(line);
            }
            for (byte[] line : sorter.sorted()) {
                writer.writeEntry(line);
            }
            return sorter.statistics();
        }
    }

    private static void withJavaMergeSort(RawTextLineReader reader, RawTextLineWriter writer, long memory)
            throws IOException {
        try (TextFileSorter sorter = new TextFileSorter(new SortConfig().withMaxMemoryUsage(memory))) {
            sorter.sort(reader, writer);
        }
    }
}
