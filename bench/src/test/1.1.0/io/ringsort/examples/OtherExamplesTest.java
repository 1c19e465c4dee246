package io.ringsort.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.Sorter;
import io.ringsort.codec.Codec;
import io.ringsort.codec.SortOrder;
import io.ringsort.codec.chronicle.ChronicleCodecs;
import io.ringsort.hadoop.examples.WordCount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesMarshallable;
import net.openhft.chronicle.bytes.BytesOut;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every other file in this source directory is a copy from release 1.1.0, whose manual quotes it. This test runs the
 * examples that the two copied tests do not.
 */
class OtherExamplesTest {
    @TempDir
    Path dir;

    static final class Trade implements BytesMarshallable {
        long time;

        @Override
        public void writeMarshallable(BytesOut<?> out) {
            out.writeLong(time);
        }

        @Override
        public void readMarshallable(BytesIn<?> in) {
            time = in.readLong();
        }
    }

    @Test
    void sortsPayments() throws IOException {
        SortPayments.main(new String[] {"", dir + "/out"});

        assertThat(Files.readAllLines(dir.resolve("out")))
                .containsExactly(
                        "Payment[payee=null, day=2026-02-27, amount=4.5]",
                        "Payment[payee=refund, day=2026-02-27, amount=-15]",
                        "Payment[payee=rent, day=2026-03-01, amount=900.00]");
    }

    @Test
    void sortsChroniclesMarshallables() {
        long[] times = {7, -3, 5};
        LongStream.Builder seen = LongStream.builder();

        Codec<Trade> trades = ChronicleCodecs.ofMarshallable(Trade.class, Trade::new);
        SortOrder<Trade> byTime = SortOrder.by(trade -> trade.time);
        try (var sorter = Sorter.of(trades).sortComparator(byTime).open()) {
            Trade trade = new Trade();
            for (long time : times) {
                trade.time = time;
                sorter.add(trade);
            }
            sorter.sorted().forEachReusing(next -> seen.add(next.time));
        }

        assertThat(seen.build()).containsExactly(-3L, 5L, 7L);
    }

    @Test
    void countsWordsThroughHadoop() throws IOException {
        Path book = Files.writeString(dir.resolve("book"), "to be\r\nor not to be");
        Configuration cluster = new Configuration();
        cluster.set("hadoop.tmp.dir", dir + "/tmp");
        cluster.set("mapreduce.jobtracker.staging.root.dir", dir + "/staging");
        cluster.setInt("mapreduce.client.completion.pollinterval", 20);

        assertThat(WordCount.distinctWords(cluster, book.toString(), dir + "/counts"))
                .isEqualTo(4);
    }
}
