package io.ringsort.bench.stress;

import io.ringsort.bench.data.Hashes;
import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.bench.measure.Json;
import io.ringsort.buffer.MapOutput;
import io.ringsort.buffer.MapOutputBuffer;
import io.ringsort.buffer.RecordCursor;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.SortStatistics;
import io.ringsort.codec.RawComparators;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Runs one {@link Scenario} in this JVM, whose heap is small and already resident, and prints its result as JSON. */
final class ScaleRun {
    private static final long MIB = 1 << 20;

    /** Native memory beyond the ring, and mapped windows. */
    private static final long PROMISED_OVERHEAD = (16 + 64) * MIB;

    private final Scenario scenario;
    private final double scale;
    private final long records;

    /** Digests of the records collected, less those of the records read. */
    private long balance;

    private ScaleRun(Scenario scenario, double scale) {
        this.scenario = scenario;
        this.scale = scale;
        records = (long) (scenario.records * scale);
    }

    /** Takes the directory for spills, the scenario and the scale. */
    public static void main(String[] args) throws IOException {
        ScaleRun run = new ScaleRun(Scenario.valueOf(args[1]), Double.parseDouble(args[2]));
        ScaleResult result = run.measure(Path.of(args[0]));
        System.out.println(Json.MAPPER.writeValueAsString(result));
    }

    private ScaleResult measure(Path temp) {
        SortSettings settings = scenario.settings(scale);
        Gauges gauges = new Gauges(temp);
        long residentBefore = Gauges.statusBytes("VmRSS");
        ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        ScheduledFuture<?> sampling = sampler.scheduleWithFixedDelay(gauges::sample, 0, 50, TimeUnit.MILLISECONDS);
        long start = System.nanoTime();
        SortStatistics statistics;
        try (MapOutputBuffer buffer = MapOutputBuffer.builder(RawComparators.UNSIGNED)
                .partitions(scenario.partitions)
                .settings(settings.tempDirs(temp))
                .open()) {
            collect(buffer);
            MapOutput output = buffer.flush();
            gauges.sample();
            gauges.sampleFiles();
            verify(output);
            statistics = buffer.statistics();
            require(!sampling.isDone(), "the sampler failed");
        } finally {
            sampler.shutdown();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        gauges.checkClean();
        checkBounds(statistics, Gauges.statusBytes("VmHWM") - residentBefore, gauges.largestFile());
        return new ScaleResult(
                settings.toString(),
                records,
                statistics.bytes(),
                seconds,
                statistics.spills(),
                statistics.mergePasses(),
                statistics.peakDiskBytes(),
                gauges.largestFile(),
                residentBefore,
                gauges.residentByQuarter());
    }

    private void checkBounds(SortStatistics statistics, long residentGrowth, long largestFile) {
        long ring = scenario.sortMb(scale) * MIB;
        require(statistics.records() == records, "the statistics count " + statistics.records() + " records");
        long compiler = Gauges.compilerPeakBytes();
        require(
                residentGrowth - compiler <= ring + PROMISED_OVERHEAD,
                "resident memory grew by " + residentGrowth + " bytes, of which the compiler took " + compiler);
        require(scenario != Scenario.FULL_RING || residentGrowth >= 0.99 * ring, "the ring was not filled");
        require(scenario != Scenario.HUGE_SPILL || largestFile > 0x1p32 * scale, "no spill file was over 4 GiB");
    }

    private void collect(MapOutputBuffer buffer) {
        UnsafeBuffer random = new UnsafeBuffer(new byte[(scenario.keyBytes + scenario.valueBytes + 7) & -Long.BYTES]);
        UnsafeBuffer key = new UnsafeBuffer(random, 0, scenario.keyBytes);
        UnsafeBuffer value = new UnsafeBuffer(random, scenario.keyBytes, scenario.valueBytes);
        for (long i = 0; i < records; i++) {
            long seed = Hashes.mix(i);
            for (int at = 0; at < random.capacity(); at += Long.BYTES) {
                random.putLong(at, seed * (2L * at + 1));
            }
            int partition = (int) (seed >>> 33) & (scenario.partitions - 1);
            buffer.collect(key, value, partition);
            balance += digest(partition, key, value);
        }
    }

    /** Reads the last partition first, so that each is found by a seek. */
    private void verify(MapOutput output) {
        long read = 0;
        for (int partition = scenario.partitions - 1; partition >= 0; partition--) {
            long previous = 0;
            for (RecordCursor cursor = output.partition(partition); cursor.next(); read++) {
                DirectBuffer key = cursor.key();
                // The first eight bytes of two keys differ, unless the keys are shorter.
                long rank = key.capacity() < Long.BYTES ? key.getByte(0) & 0xff : key.getLong(0, ByteOrder.BIG_ENDIAN);
                require(Long.compareUnsigned(previous, rank) <= 0, "a key is out of order");
                previous = rank;
                balance -= digest(partition, key, cursor.value());
            }
        }
        require(read == records, read + " records came out of " + records);
        require(balance == 0, "records were altered");
    }

    private static long digest(int partition, DirectBuffer key, DirectBuffer value) {
        long ofKey = Hashes.of(partition, key.byteArray(), key.wrapAdjustment(), key.capacity());
        return value.capacity() == 0
                ? ofKey
                : Hashes.of(ofKey, value.byteArray(), value.wrapAdjustment(), value.capacity());
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new WrongOutputException(otherwise);
        }
    }
}
