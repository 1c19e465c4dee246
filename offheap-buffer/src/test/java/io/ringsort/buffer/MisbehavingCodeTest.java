package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.FaultyStorage;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Comparators and combiners that throw, lie, scribble and call back. */
class MisbehavingCodeTest {
    private static final SortSettings SPILLING = SMALL.spillPercent(0.02).sortFactor(3);
    private static final List<Rec> RECORDS = Sorts.numbered(3000, 400, 1);

    /** Where users' code runs: while collecting, sorting, spilling, merging and reading. */
    enum Callback {
        COMPARATOR(hook -> MapOutputBuffer.builder((left, right) -> {
            hook.run();
            return Sorts.OPAQUE.compare(left, right);
        })),
        FOLD(hook -> MapOutputBuffer.builder(RawComparators.UNSIGNED).combine((earlier, later, result) -> {
            hook.run();
            result.write(earlier, 0, earlier.capacity());
        }));

        final Function<Runnable, MapOutputBuffer.Builder> calling;

        Callback(Function<Runnable, MapOutputBuffer.Builder> calling) {
            this.calling = calling;
        }

        /** Runs {@code attempt} with about forty calls, from a sort's first to its last. */
        void atCallsThroughout(Consumer<Integer> attempt) {
            AtomicInteger calls = new AtomicInteger();
            try (MapOutputBuffer buffer =
                    calling.apply(calls::incrementAndGet).settings(SPILLING).open()) {
                Sorts.sort(buffer, RECORDS, 1);
            }
            for (int step = 0; step <= 40; step++) {
                attempt.accept(1 + (calls.get() - 1) * step / 40);
            }
        }

        MapOutputBuffer open(int call, Runnable misdeed) {
            AtomicInteger calls = new AtomicInteger();
            return calling.apply(() -> {
                        if (calls.incrementAndGet() == call) {
                            misdeed.run();
                        }
                    })
                    .settings(SPILLING)
                    .open();
        }
    }

    @SuppressWarnings("unchecked")
    private static <E extends Throwable> void sneak(Throwable thrown) throws E {
        throw (E) thrown;
    }

    @ParameterizedTest
    @EnumSource
    void whatItThrowsReachesTheCallerAndSticks(Callback callback) {
        callback.atCallsThroughout(call -> {
            for (Throwable own : List.of(new ArithmeticException(), new StackOverflowError(), new IOException())) {
                try (MapOutputBuffer buffer = callback.open(call, () -> sneak(own))) {
                    Throwable thrown = catchThrowable(() -> Sorts.sort(buffer, RECORDS, 1));

                    assertThat(own instanceof IOException ? thrown.getCause() : thrown)
                            .as("call %d", call)
                            .isSameAs(own);
                    assertThatThrownBy(buffer::flush).isSameAs(thrown);
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void callingBackIsRefusedAndClosingStopsTheSort(Callback callback) {
        Map<String, Consumer<MapOutputBuffer>> calls = Map.of(
                "collect", buffer -> Sorts.collect(buffer, RECORDS),
                "flush", MapOutputBuffer::flush,
                "close", MapOutputBuffer::close);
        callback.atCallsThroughout(call -> calls.forEach((name, callBack) -> {
            AtomicReference<MapOutputBuffer> self = new AtomicReference<>();
            try (MapOutputBuffer buffer = callback.open(call, () -> callBack.accept(self.get()))) {
                self.set(buffer);

                assertThatThrownBy(() -> Sorts.sort(buffer, RECORDS, 1), "%s in call %d", name, call)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining(name.equals("close") ? "closed" : "must not call");
            }
        }));
    }

    /** With two threads the comparator runs in a worker that reads ahead, while the cursor's thread waits for it. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void comparatorThatClosesTheCursorIsRefused(int threads) {
        AtomicReference<RecordCursor> reading = new AtomicReference<>();
        RawComparator order = (left, right) -> {
            if (reading.get() != null) {
                reading.get().close();
            }
            return Sorts.OPAQUE.compare(left, right);
        };
        List<Rec> records = RECORDS.stream()
                .map(rec -> new Rec(0, rec.key(), new byte[1000]))
                .toList();
        for (int round = 0; round < 10; round++) {
            reading.set(null);
            Background sort = new Background(() -> {
                try (MapOutputBuffer buffer = MapOutputBuffer.builder(order)
                        .settings(SMALL.threads(threads))
                        .open()) {
                    Sorts.collect(buffer, records);
                    reading.set(buffer.flush().partition(0));
                    reading.get().next();
                }
            });

            assertThat(sort.outcome()).isInstanceOf(IllegalStateException.class).hasMessageContaining("must not call");
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 1})
    void inconsistentOrderLosesNoRecord(double spillPercent) {
        List<Rec> records = Sorts.numbered(30_000, 1 << 30, 2);
        Random random = new Random(6);
        for (RawComparator liar : List.<RawComparator>of(
                (left, right) -> random.nextInt(3) - 1,
                (left, right) -> Integer.MIN_VALUE,
                (left, right) -> Integer.MAX_VALUE,
                (left, right) -> 4 * Sorts.asInt(left) - 4 * Sorts.asInt(right))) {
            try (MapOutputBuffer buffer = MapOutputBuffer.builder(liar)
                    .partitions(2)
                    .settings(SMALL.sortMb(2).spillPercent(spillPercent).sortFactor(5))
                    .open()) {
                List<Rec> output = Sorts.sort(buffer, records, 2);

                output.sort(Comparator.comparing(Rec::value, Arrays::compareUnsigned));
                Sorts.assertSame(output, records, "by arrival");
            }
        }
    }

    @Test
    void viewsAreOfTheHeapAndEndAtTheirBounds() {
        ConcurrentLinkedQueue<DirectBuffer> kept = new ConcurrentLinkedQueue<>();
        Consumer<DirectBuffer> probe = view -> {
            if (kept.size() < 200) {
                kept.add(view);
                assertThatThrownBy(() -> view.getByte(view.capacity())).isInstanceOf(IndexOutOfBoundsException.class);
                assertThatThrownBy(() -> view.getByte(-1)).isInstanceOf(IndexOutOfBoundsException.class);
            }
            assertThat(view.byteArray() != null).isTrue();
        };
        try (MapOutputBuffer buffer = MapOutputBuffer.builder((left, right) -> {
                    probe.accept(left);
                    return Sorts.OPAQUE.compare(left, right);
                })
                .combine((earlier, later, result) -> probe.accept(later))
                .settings(SPILLING)
                .open()) {
            assertThat(Sorts.sort(buffer, RECORDS, 1)).hasSize(400);
        }

        assertThat(kept)
                .isNotEmpty()
                .allSatisfy(view -> assertThat(Sorts.bytes(view)).hasSize(view.capacity()));
    }

    /** A view's array is the engine's block. Whatever is written there, the sort ends in an exception at worst. */
    @Test
    void scribblingOverTheBlockBehindAViewCannotReachNativeMemory() {
        List<Rec> records = Sorts.numbered(20_000, 1 << 30, 1);
        int comparisons = sortScribblingAt(0, records);
        int failures = 0;
        for (int step = 1; step < 30; step++) {
            int comparison = comparisons / 30 * step;
            failures += catchThrowable(() -> sortScribblingAt(comparison, records)) == null ? 0 : 1;
        }
        assertThat(failures).isPositive();
    }

    /** Returns how many comparisons the sort made. On one thread they come in the same order each time. */
    private static int sortScribblingAt(int comparison, List<Rec> records) {
        AtomicInteger comparisons = new AtomicInteger();
        RawComparator vandal = (left, right) -> {
            if (comparisons.incrementAndGet() == comparison) {
                new Random(comparison).nextBytes(left.byteArray());
            }
            return Integer.compare(Sorts.asInt(left), Sorts.asInt(right));
        };
        try (MapOutputBuffer buffer = MapOutputBuffer.builder(vandal)
                .settings(SMALL.spillPercent(0.7).threads(1))
                .open()) {
            Sorts.sort(buffer, records, 1);
        }
        return comparisons.get();
    }

    @Test
    void twoThreadsOnOneBufferAddEachRecordWholeOrAreRefused() {
        List<Rec> records = Sorts.numbered(30_000, 1 << 30, 4);
        int refusals = 0;
        for (int round = 0; round < 10 || refusals == 0; round++) {
            try (MapOutputBuffer buffer =
                    Sorts.unsigned(SMALL.spillPercent(0.3)).partitions(4).open()) {
                List<Rec> accepted = new ArrayList<>();
                List<Rec> alsoAccepted = new ArrayList<>();
                Background intruder = new Background(() -> offer(buffer, records.subList(0, 15_000), accepted));
                offer(buffer, records.subList(15_000, 30_000), alsoAccepted);
                intruder.join();
                accepted.addAll(alsoAccepted);
                List<Rec> output = Sorts.sort(buffer, List.of(), 4);
                output.sort(Comparator.comparing(Rec::value, Arrays::compareUnsigned));
                Sorts.assertSame(output, accepted, "round " + round);
                refusals += records.size() - accepted.size();
            }
        }
    }

    private static void offer(MapOutputBuffer buffer, List<Rec> records, List<Rec> accepted) {
        for (Rec rec : records) {
            try {
                Sorts.collect(buffer, List.of(rec));
                accepted.add(rec);
            } catch (IllegalStateException e) {
                if (!e.getMessage().contains("second thread")) {
                    throw e;
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void generalCombinerThatThrowsInAnyCallFailsTheSort(Ending ending) {
        for (int failing = 1; ; failing++) {
            AtomicInteger left = new AtomicInteger(failing);
            RuntimeException own = new ArithmeticException();
            Engine.Builder engine = Engines.unsigned(SPILLING).combiner((in, out) -> {
                Engines.COPY.combine(in, out);
                out.begin().writeInt(0); // half a record, never committed
                if (left.decrementAndGet() == 0) {
                    throw own;
                }
            });
            List<Rec> output = new ArrayList<>();

            Throwable thrown = catchThrowable(() -> ending.sort(engine, RECORDS, Engines.into(output)));

            assertThat(thrown).isSameAs(left.get() > 0 ? null : own);
            if (thrown == null) {
                Sorts.assertSame(output, Sorts.listSort(RECORDS), "with no failure");
                return;
            }
        }
    }

    /** A combiner that catches everything, as many in Hadoop jobs do, is called back by reads and writes that fail. */
    @ParameterizedTest
    @EnumSource
    void generalCombinerCannotSwallowAFailureOfTheEngine(Ending ending) {
        List<Rec> records = RECORDS.subList(0, 300).stream()
                .map(rec -> new Rec(0, rec.key(), new byte[10_000]))
                .toList();
        for (int next = 0; ; next++) {
            int failing = next;
            IOException cause = new IOException();
            FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
                if (number == failing) {
                    throw cause;
                }
            });
            Engine.Builder engine = Engines.unsigned(SMALL.threads(1).combineMinSpills(0))
                    .storage(storage)
                    .combiner((in, out) -> catchThrowable(() -> Engines.COPY.combine(in, out)));

            Throwable thrown = catchThrowable(() -> ending.sort(engine, records, block -> {}));

            if (failing >= storage.operations()) {
                return;
            }
            assertThat(thrown).as("operation %d", failing).isNotNull().cause().isSameAs(cause);
        }
    }
}
