package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.Resources;
import io.ringsort.buffer.testing.Sweeps;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Memory and descriptors stay within their bounds. Each case has a JVM of its own, with 64 descriptors and 48 MiB. */
@EnabledOnOs(OS.LINUX)
class BoundsTest {
    private static final long MIB = 1 << 20;

    private static final RawComparator OPAQUE = (left, right) ->
            Long.compareUnsigned(left.getLong(0, ByteOrder.BIG_ENDIAN), right.getLong(0, ByteOrder.BIG_ENDIAN));

    enum Load {
        FIVE_HUNDRED_SPILLS(SMALL.spillPercent(0.05).sortFactor(10), 200, 220_000, 100, 500),
        COMPRESSED_SPILLS_OF_MANY_PARTITIONS(SMALL.compress(true).sortFactor(1024), 2000, 1_200_000, 400, 600),
        THE_LARGEST_FACTOR(SMALL.spillPercent(0.05).sortFactor(1024), 1, 130_000, 400, 1000),
        MORE_SPILLS_THAN_ARE_KEPT(SMALL.spillPercent(0.04), 64, 500_000, 400, 5000),
        EIGHT_THREADS(SMALL.sortMb(64).threads(8).compress(true).encrypt(true), 16, 1_000_000, 100, 2),
        MANY_THREADS(SMALL.sortMb(64).threads(64).compress(true).encrypt(true), 16, 1_000_000, 100, 2),
        COMBINING(SMALL.sortMb(32).spillPercent(0.5), 1, 2_000_000, 8, 2),
        COMBINING_MANY_SPILLS(SMALL.spillPercent(0.3).sortFactor(1024), 1, 150_000, 400, 150),
        OPAQUE_ORDER(SMALL.sortMb(32).threads(8), 1, 1_200_000, 8, 2),
        EIGHT_THREADS_MERGING_MANY_SPILLS(SMALL.sortMb(2).threads(8).sortFactor(1024), 1, 600_000, 100, 40),
        THE_MOST_PARTITIONS(SMALL.sortMb(4), 1 << 24, 300_000, 8, 2),
        HUGE_RECORDS(SMALL, 2, 40, 2 << 20, 40);

        final SortSettings settings;
        final int partitions;
        final int records;
        final int valueBytes;
        final int spillsAtLeast;

        Load(SortSettings settings, int partitions, int records, int valueBytes, int spillsAtLeast) {
            this.settings = settings;
            this.partitions = partitions;
            this.records = records;
            this.valueBytes = valueBytes;
            this.spillsAtLeast = spillsAtLeast;
        }

        MapOutputBuffer open() {
            MapOutputBuffer.Builder builder =
                    MapOutputBuffer.builder(this == OPAQUE_ORDER ? OPAQUE : RawComparators.UNSIGNED);
            if (this == COMBINING || this == COMBINING_MANY_SPILLS) {
                builder.combine(Generated.FIRST);
            }
            return builder.settings(settings).partitions(partitions).open();
        }

        long heapBound() {
            return (this == OPAQUE_ORDER ? 32 : 8) * MIB + 8L * valueBytes + forExtraThreads();
        }

        long forExtraThreads() {
            return 2 * MIB * Math.max(0, Integer.parseInt(settings.asMap().get("ringsort.threads")) - 8);
        }
    }

    private static ChildJvm smallJvm(String flag) {
        // These runs are too short to repay the optimizing compiler, unless they use java.lang.foreign.
        String compilers = "-XX:TieredStopAtLevel=" + (Runtime.version().feature() < 22 ? 1 : 4);
        return ChildJvm.with("-Xmx48m", "-XX:+UseSerialGC", compilers, flag).after("ulimit -n 64");
    }

    /** The run on a second JDK takes one load of each kind, but for a release. */
    static List<Load> loads() {
        return Boolean.getBoolean("second.jdk") && !Boolean.getBoolean("matrix")
                ? List.of(Load.FIVE_HUNDRED_SPILLS, Load.EIGHT_THREADS, Load.COMBINING, Load.HUGE_RECORDS)
                : List.of(Load.values());
    }

    @ParameterizedTest
    @MethodSource("loads")
    void sortStaysWithinItsBounds(Load load) throws Exception {
        // Without the flag, a full collection leaves some garbage where it lies.
        assertThat(smallJvm("-XX:MarkSweepDeadRatio=0").run(Sampled.class, load))
                .startsWith(load.name());
    }

    @Test
    void thousandsOfSortsLeaveNothingToTheGarbageCollector() throws Exception {
        assertThat(smallJvm("-XX:+DisableExplicitGC").run(Cycles.class, Sweeps.rounds(5)))
                .isEqualTo("flat\n");
    }

    /** Sorts while another thread collects the garbage again and again, and looks at what is left. */
    static final class Sampled {
        private static volatile boolean done;
        private static long heap;
        private static long nativeBytes;
        private static long mapped;

        public static void main(String[] arguments) {
            Load load = Load.valueOf(arguments[0]);
            Sorts.checkUnsigned(load.settings.spillPercent(1e-6), 1, Sorts.numbered(3, 3, 1)); // loads the classes
            Generated input = new Generated(load.valueBytes, load.partitions);
            sample();
            long heapBefore = heap;
            Background sampler = new Background(() -> {
                while (!done) {
                    long start = System.nanoTime();
                    sample();
                    LockSupport.parkNanos(
                            Math.max(40_000_000, 3 * (System.nanoTime() - start))); // or the sort hardly runs
                }
            });
            try (MapOutputBuffer buffer = load.open()) {
                input.collect(buffer, load.records).verify(buffer.flush());
                assertThat(buffer.statistics().spills()).isGreaterThanOrEqualTo(load.spillsAtLeast);
            }
            done = true;
            sampler.join();

            long ring = MIB * Integer.parseInt(load.settings.asMap().get("sortmb"));
            System.out.printf(
                    "%s: KiB of heap %d, native beyond the ring %d, mapped %d%n",
                    load, (heap - heapBefore) >> 10, (nativeBytes - ring) >> 10, mapped >> 10);
            assertThat(heap - heapBefore).as("heap").isBetween(1L, load.heapBound());
            long used = load == Load.HUGE_RECORDS ? 1 : ring; // such records pass the ring by, so it never grows
            assertThat(nativeBytes).as("native bytes").isBetween(used, ring + 16 * MIB + load.forExtraThreads());
            assertThat(mapped).as("mapped bytes").isLessThanOrEqualTo(64 * MIB);
        }

        private static void sample() {
            System.gc();
            long live = ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getType() == MemoryType.HEAP)
                    .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                    .sum();
            heap = Math.max(heap, live);
            nativeBytes = Math.max(nativeBytes, Resources.unsafeBytes());
            mapped = Math.max(mapped, Resources.mappedBytes());
        }
    }

    static final class Cycles {
        public static void main(String[] arguments) {
            cycles(500);
            Resources before = Resources.now();
            long resident = Resources.residentBytes();

            for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
                cycles(500);
                before.assertNothingAdded();
            }

            // The compiler takes some. A ring that each cycle kept would be over 100 MiB in the full sweep.
            assertThat(Resources.residentBytes() - resident)
                    .as("growth of resident memory")
                    .isLessThan(64 * MIB);
            System.out.println("flat");
        }

        private static void cycles(int count) {
            for (int i = 0; i < count; i++) {
                try (MapOutputBuffer buffer =
                        Sorts.unsigned(SMALL.spillPercent(0.04)).open()) {
                    new Generated(1000, 1).collect(buffer, 60);
                    assertThat(buffer.flush().partition(0).next()).isTrue();
                    assertThat(buffer.statistics().spills()).isPositive();
                }
            }
        }
    }
}
