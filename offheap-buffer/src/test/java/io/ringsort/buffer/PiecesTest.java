package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.spi.FirstValueFold;
import io.ringsort.buffer.internal.spi.PieceReader;
import io.ringsort.buffer.testing.Background;
import io.ringsort.codec.internal.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An input that can be cut is encoded by all threads, and sorts as if one had read it. */
class PiecesTest {
    private static final List<Rec> RECORDS = records();

    private static List<Rec> records() {
        List<Rec> records = new ArrayList<>(Sorts.numbered(150_000, 3000, 1));
        records.add(70_000, new Rec(0, Sorts.intBytes(7), new byte[300_000]));
        records.add(90_000, new Rec(0, Sorts.intBytes(7), new byte[3_000_000]));
        return records;
    }

    /** Gives pieces of unlike sizes, some empty. */
    private static Supplier<PieceReader> readers(IntConsumer beforeReading) {
        Random sizes = new Random(11);
        int[] next = {0, 0};
        return () -> new PieceReader() {
            private List<Rec> piece;
            private int number;

            @Override
            public boolean take(Sink out) {
                int from = next[0];
                next[0] = Math.min(RECORDS.size(), from + Math.max(0, sizes.nextInt(3000) - 300));
                number = next[1]++;
                piece = RECORDS.subList(from, next[0]);
                return from < RECORDS.size();
            }

            @Override
            public void read(Sink out) {
                beforeReading.accept(number);
                for (Rec rec : piece) {
                    ByteSink bytes = out.begin();
                    bytes.write(rec.key());
                    out.endKey();
                    bytes.write(rec.value());
                    out.commit();
                }
            }
        };
    }

    private static long sort(Engine.Builder engine, IntConsumer beforeReading, List<Rec> expected) {
        List<Rec> output = new ArrayList<>();
        try (SortBuffer buffer = engine.openBuffer()) {
            buffer.collect(readers(beforeReading));
            buffer.finishInto(Engines.into(output));
            Sorts.assertSame(output, expected, buffer.statistics());
            return buffer.statistics().spills();
        }
    }

    /** One piece stands still until the next has been begun, which only another thread can do. */
    @ParameterizedTest
    @ValueSource(ints = {2, 5, 32})
    void tiesFollowTheInputAndSpillsFallWhereTheyDoOnOneThread(int threads) {
        List<Rec> expected = Sorts.listSort(RECORDS);
        AtomicBoolean overtaken = new AtomicBoolean();
        IntConsumer dawdling = piece -> {
            overtaken.compareAndSet(false, piece == 11);
            Background.await(() -> piece != 10 || overtaken.get());
        };

        assertThat(sort(Engines.unsigned(SMALL.threads(threads)), dawdling, expected))
                .isEqualTo(sort(Engines.unsigned(SMALL.threads(1)), piece -> {}, expected))
                .isGreaterThan(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 16})
    void foldsSeeValuesInTheOrderOfTheInput(int threads) {
        List<Rec> sorted = Sorts.listSort(RECORDS);
        SortSettings settings = SMALL.sortMb(2).threads(threads);

        sort(
                Engines.unsigned(settings).fold(FirstValueFold::new),
                piece -> {},
                Sorts.listFold(sorted, Arrays::compareUnsigned, (first, later) -> first));
        sort(
                Engines.unsigned(settings).fold(() -> new BufferFold(Sorts.raw(Sorts.FIRST_AND_LAST))),
                piece -> {},
                Sorts.listFold(sorted, Arrays::compareUnsigned, Sorts.FIRST_AND_LAST));
    }

    @Test
    void readerThatThrowsWakesThoseThatWaitForItsTurn() {
        RuntimeException failure = new ArithmeticException();
        IntConsumer failing = piece -> {
            if (piece == 30) {
                throw failure;
            }
        };

        assertThatThrownBy(() -> sort(Engines.unsigned(SMALL.threads(8)), failing, List.of()))
                .isSameAs(failure);
    }
}
