package io.ringsort.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.Sorter;
import io.ringsort.buffer.MapOutput;
import io.ringsort.buffer.MapOutputBuffer;
import io.ringsort.buffer.RecordCursor;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/embedding.md. */
class EmbeddingTest {
    private final List<String> report = new ArrayList<>();

    @Test
    void countsWords(@TempDir Path scratch) {
        List<String> words = List.of("to", "be", "or", "not", "to", "be");

        SortSettings settings = SortSettings.defaults().sortMb(256).tempDirs(scratch);
        try (var sorter = Sorter.of(Codecs.STRING, Codecs.LONG)
                .combine(Long::sum)
                .settings(settings)
                .open()) {
            words.forEach(word -> sorter.add(word, 1L));
            sorter.sorted().forEach((word, count) -> report.add(word + " " + count));
        }

        assertThat(report).containsExactly("be 2", "not 1", "or 1", "to 2");
    }

    @Test
    void sortsAStream() {
        Stream<Long> ids = Stream.of(3L, 9L, 1L, 9L, 4L);

        try (Stream<Long> sorted = Sorter.of(Codecs.LONG.reversed()).distinct().sort(ids)) {
            sorted.limit(3).forEach(id -> report.add("#" + id));
        }

        assertThat(report).containsExactly("#9", "#4", "#3");
    }

    @Test
    void groupsRecords() {
        record Visit(String site, long time, String user) {}

        List<Visit> visits = List.of(new Visit("b", 1, "x"), new Visit("a", 2, "y"), new Visit("b", 3, "z"));

        try (var sorter =
                Sorter.of(Codecs.ofRecord(Visit.class, "site", "-time")).open()) {
            visits.forEach(sorter::add);
            for (var site : sorter.sorted().groups(RawComparators.TEXT)) {
                Visit latest = site.key();
                report.add(latest.site() + " " + latest.user() + " "
                        + site.stream().count());
            }
        }

        assertThat(report).containsExactly("a y 1", "b z 2");
    }

    @Test
    void sortsAUsersType() {
        Codec<Instant> instants = Codecs.of(
                Instant.class,
                (instant, out) -> {
                    out.writeLong(instant.getEpochSecond());
                    out.writeInt(instant.getNano());
                },
                in -> Instant.ofEpochSecond(in.readLong(), in.readInt()));
        Codec<Instant> fast = instants.orderedBy(RawComparators.composite(RawComparators.LONG, RawComparators.INT));

        List<Instant> times = List.of(Instant.MAX, Instant.EPOCH.plusNanos(1), Instant.MIN, Instant.EPOCH);
        for (Codec<Instant> codec : List.of(instants, fast)) {
            try (var sorted = Sorter.of(codec).sort(times.stream())) {
                assertThat(sorted.toList()).isEqualTo(times.stream().sorted().toList());
            }
        }
    }

    @Test
    void ignoresCase() {
        RawComparator ignoringCase = RawComparators.bySortKey(Codecs.STRING, (name, out) -> {
            out.write(name.toLowerCase(Locale.ROOT).getBytes(UTF_8));
        });

        try (var sorted =
                Sorter.of(Codecs.STRING).rawSortComparator(ignoringCase).sort(Stream.of("b", "B", "a"))) {
            assertThat(sorted.toList()).containsExactly("a", "b", "B");
        }
    }

    @Test
    void takesSeveralProducers() {
        List<List<String>> batches = List.of(List.of("d", "a"), List.of("c"), List.of("b", "e"));

        try (var sorter = Sorter.of(Codecs.STRING).open()) {
            batches.parallelStream().forEach(batch -> {
                try (var producer = sorter.producer()) {
                    batch.forEach(producer::add);
                }
            });
            sorter.sorted().forEach(report::add);
        }

        assertThat(report).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void partitionsBytes() {
        long[] ids = {5, -2, 4, 1};

        UnsafeBuffer key = new UnsafeBuffer(new byte[Long.BYTES]);
        UnsafeBuffer value = new UnsafeBuffer(new byte[100]);
        try (var buffer =
                MapOutputBuffer.builder(RawComparators.LONG).partitions(2).open()) {
            for (long id : ids) {
                key.putLong(0, id, ByteOrder.BIG_ENDIAN);
                buffer.collect(key, value, Math.floorMod(id, 2));
            }
            MapOutput output = buffer.flush();
            for (int partition = 0; partition < 2; partition++) {
                RecordCursor records = output.partition(partition);
                while (records.next()) {
                    report.add(partition + ": " + records.key().getLong(0, ByteOrder.BIG_ENDIAN));
                }
            }
        }

        assertThat(report).containsExactly("0: -2", "0: 4", "1: 1", "1: 5");
    }
}
