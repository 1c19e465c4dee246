package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.HeapHog;
import io.ringsort.buffer.testing.Resources;
import io.ringsort.buffer.testing.Sweeps;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The heap really runs out, in a small JVM of each case's own. What that prints is compared whole. */
@EnabledOnOs(OS.LINUX)
class HeapShortageTest {
    private static final SortSettings SPILLING =
            SMALL.sortMb(2).spillPercent(0.5).sortFactor(4).threads(4);

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
    void sortWhoseHeapAnotherThreadFillsGivesTheResultOrTheErrorAndLeavesNothing(String collector) throws Exception {
        assertThat(ChildJvm.with("-Xmx16m", collector, HeapHog.FLAG).run(Squeezed.class, Sweeps.rounds(20)))
                .isEqualTo("some failed\n");
    }

    @Test
    void closeOnAFullHeapFreesTheRingAtOnceAndTheRestAtTheLatestWhenItIsRepeated() throws Exception {
        assertThat(ChildJvm.with("-Xmx32m", "-XX:+UseG1GC").run(ClosedWhenFull.class))
                .isEqualTo("clean\n");
    }

    private static void sort(MapOutputBuffer buffer) {
        new Generated(60, 3).collect(buffer, 90_000).verify(buffer.flush());
    }

    static final class Squeezed {
        private static volatile long fillAt = Long.MAX_VALUE;

        public static void main(String[] arguments) {
            long sortNanos = 0;
            for (int warmUp = 0; warmUp < 3; warmUp++) { // a class whose first use meets a full heap is lost for good
                long start = System.nanoTime();
                assertThat(attempt()).isNull();
                sortNanos = System.nanoTime() - start;
            }
            HeapHog.fill();
            HeapHog.release();
            new Background(Squeezed::hog);
            Resources before = Resources.now();
            Random random = new Random(26);
            int failed = 0;
            for (int round = 0; round < Integer.parseInt(arguments[0]) || failed == 0; round++) {
                fillAt = System.nanoTime() + random.nextLong(sortNanos / 2);
                Throwable thrown = attempt();
                if (thrown != null && !HeapHog.caused(thrown)) {
                    throw new AssertionError("round " + round, thrown);
                }
                failed += thrown == null ? 0 : 1;
                before.assertNothingAddedButWhatTheJdkLost();
            }
            System.out.println("some failed");
        }

        private static void hog() {
            while (true) {
                LockSupport.parkNanos(200_000);
                if (System.nanoTime() >= fillAt) {
                    HeapHog.fill();
                    LockSupport.parkNanos(20_000_000);
                    HeapHog.release();
                    fillAt = Long.MAX_VALUE;
                }
            }
        }

        private static Throwable attempt() {
            MapOutputBuffer buffer = null;
            Throwable thrown = null;
            try {
                buffer = Sorts.unsigned(SPILLING).partitions(3).open();
                sort(buffer);
                buffer.close();
            } catch (Throwable e) {
                thrown = e;
            }
            while (fillAt != Long.MAX_VALUE) {
                LockSupport.parkNanos(1_000_000);
            }
            if (buffer != null) {
                buffer.close();
            }
            return thrown;
        }
    }

    static final class ClosedWhenFull {
        public static void main(String[] arguments) {
            Resources before = Resources.now();
            MapOutputBuffer buffer = Sorts.unsigned(SPILLING.sortMb(8)).open();
            new Generated(60, 1).collect(buffer, 200_000);
            assertThat(buffer.flush().partition(0).next()).isTrue();
            assertThat(Resources.mappedBytes()).isPositive();
            HeapHog.fill();
            try {
                buffer.close();
            } catch (OutOfMemoryError e) {
                // Deleting a file takes heap.
            }
            HeapHog.release();
            assertThat(Resources.unsafeBytes() - before.nativeBytes())
                    .as("native bytes")
                    .isLessThan(1 << 20);
            assertThat(Resources.mappedBytes()).as("mapped bytes").isZero();
            buffer.close();
            before.assertNothingAddedButWhatTheJdkLost();
            assertThat(Resources.now().held()).isEmpty();
            System.out.println("clean");
        }
    }
}
