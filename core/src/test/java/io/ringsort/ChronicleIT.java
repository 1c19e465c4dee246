package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.SortOrder;
import io.ringsort.codec.chronicle.ChronicleCodecs;
import io.ringsort.codec.internal.ByteSource;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.bytes.BytesIn;
import net.openhft.chronicle.bytes.BytesMarshallable;
import net.openhft.chronicle.bytes.BytesOut;
import org.junit.jupiter.api.Test;

/** An integration test, so that Chronicle gets a JVM with no flags, and its thread stays out of the leak checks. */
class ChronicleIT {
    private static final SortSettings SMALL = SortSettings.defaults().sortMb(1).sortFactor(3);

    static final class Trade implements BytesMarshallable {
        long time;
        double price;

        @Override
        public void writeMarshallable(BytesOut<?> out) {
            out.writeLong(time).writeDouble(price);
        }

        @Override
        public void readMarshallable(BytesIn<?> in) {
            time = in.readLong();
            price = in.readDouble();
        }
    }

    private static final Codec<Trade> TRADES = ChronicleCodecs.ofMarshallable(Trade.class, Trade::new);

    @Test
    void tradesSortByTime() {
        long[] times = new Random(1).longs(100_000).toArray();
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

        assertThat(seen.build().toArray())
                .isEqualTo(LongStream.of(times).sorted().toArray());
    }

    @Test
    void nativeBytesSortUnsignedFromTheirReadPositionAndComeBackToKeep() {
        Random random = new Random(2);
        List<byte[]> keys = new ArrayList<>();
        Bytes<?> bytes = Bytes.allocateElasticDirect();
        try (var sorter = Sorter.of(ChronicleCodecs.BYTES).settings(SMALL).open()) {
            for (int i = 0; i < 50_000; i++) {
                byte[] key = new byte[i % 20_000 == 1 ? 3 << 20 : random.nextInt(40)];
                random.nextBytes(key);
                keys.add(key);
                bytes.clear().writeInt(i).write(key).readSkip(Integer.BYTES);
                sorter.add(bytes);
                assertThat(ChronicleCodecs.BYTES.hash(bytes)).isEqualTo(Arrays.hashCode(key));
                assertThat(bytes.readPosition()).isEqualTo(Integer.BYTES);
            }
            keys.sort(Arrays::compareUnsigned);
            List<Bytes<?>> kept = sorter.sorted().stream().toList();
            assertThat(kept.stream().map(Bytes::toByteArray).toArray(byte[][]::new))
                    .isDeepEqualTo(keys.toArray(byte[][]::new));
        } finally {
            bytes.releaseLast();
        }
    }

    @Test
    void marshallablesServeAComparatorAndACombinerOnSeveralThreads() {
        try (var sorter = Sorter.of(TRADES, TRADES)
                .sortComparator(Comparator.comparingLong(trade -> -trade.time))
                .combine((earlier, later) -> {
                    later.price += earlier.price;
                    return later;
                })
                .settings(SMALL.threads(3))
                .open()) {
            Trade trade = new Trade();
            trade.price = 1;
            for (int i = 0; i < 200_000; i++) {
                trade.time = i % 1000;
                sorter.add(trade, trade);
            }
            var sorted = sorter.sorted().stream().toList();
            assertThat(sorted)
                    .map(record -> record.getKey().time)
                    .isEqualTo(
                            LongStream.range(0, 1000).map(i -> 999 - i).boxed().toList());
            assertThat(sorted).map(record -> record.getValue().price).containsOnly(200.0);
        }
    }

    @Test
    void aLengthBeyondTheBytesIsRefused() {
        for (Codec<?> codec : List.of(ChronicleCodecs.BYTES, TRADES)) {
            for (String hex : List.of("00", "7fffffff00", "ffffffff00", "0000000200")) {
                byte[] bytes = HexFormat.of().parseHex(hex);
                assertThatThrownBy(() -> new ByteSource().decode(codec, bytes, 0, bytes.length))
                        .isInstanceOf(CodecException.class);
            }
        }
    }

    @Test
    void nothingIsAllocatedForARecord() {
        Codec<Trade> byTime = TRADES.orderedBy(RawComparators.bySortKey(TRADES, (key, out) -> out.writeLong(key.time)));
        Bytes<?> bytes = Bytes.allocateElasticDirect();
        Trade trade = new Trade();
        IntConsumer fill = i -> {
            trade.time = i * 7919L % 100_003;
            bytes.clear().writeLong(trade.time).writeInt(i);
        };
        try {
            assertThat(bytesPerRecord(ChronicleCodecs.BYTES, bytes, TRADES, trade, fill))
                    .isLessThan(1);
            assertThat(bytesPerRecord(byTime, trade, ChronicleCodecs.BYTES, bytes, fill))
                    .isLessThan(1);
            assertThat(bytesPerRecord(byTime, trade, Codecs.BYTES, new byte[8], fill))
                    .as("a codec that does allocate")
                    .isGreaterThan(16);
        } finally {
            bytes.releaseLast();
        }
    }

    /** Adds and reads on this thread. It counts late and never spills, to leave out the buffers of a sort or a spill. */
    private static <K, V> double bytesPerRecord(Codec<K> keys, K key, Codec<V> values, V value, IntConsumer fill) {
        int uncounted = 50_000;
        int counted = 100_000;
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] allocated = {0};
        IntConsumer meter = done -> {
            if (done == uncounted) {
                allocated[0] -= threads.getCurrentThreadAllocatedBytes();
            } else if (done == uncounted + counted) {
                allocated[0] += threads.getCurrentThreadAllocatedBytes();
            }
        };
        try (var sorter = Sorter.of(keys, values)
                .settings(SortSettings.defaults().sortMb(256).threads(1))
                .open()) {
            for (int done = 1; done <= uncounted + counted; done++) {
                fill.accept(done);
                sorter.add(key, value);
                meter.accept(done);
            }
            int[] read = {0};
            sorter.sorted().forEachReusing((k, v) -> meter.accept(++read[0]));
            assertThat(read[0]).isEqualTo(uncounted + counted);
            assertThat(sorter.statistics().spills()).isZero();
        }
        return (double) allocated[0] / counted;
    }
}
