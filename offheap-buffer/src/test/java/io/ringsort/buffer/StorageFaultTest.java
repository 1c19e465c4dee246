package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.testing.Background;
import io.ringsort.buffer.testing.FaultyStorage;
import io.ringsort.buffer.testing.FaultyStorage.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Something goes wrong at the first, the second and so on to the last I/O operation of a sort with several passes. */
class StorageFaultTest {
    private static final int PARTITIONS = 3;

    enum Load {
        ALONE(SMALL.spillPercent(0.01).threads(1), 1500, 4),
        WITH_A_COMBINER(SMALL.spillPercent(0.01).compress(true).encrypt(true), 1500, 4),
        /** Enough for a spill to be written in slices, and for a merge to be read ahead. */
        IN_PARALLEL(SMALL.sortMb(5).spillPercent(0.9).compress(true).threads(3), 300, 32 << 10);

        final SortSettings settings;
        final List<Rec> records;
        final List<Rec> expected;

        Load(SortSettings settings, int count, int valueBytes) {
            this.settings = settings.sortFactor(2);
            records = Sorts.numbered(count, 200, PARTITIONS).stream()
                    .map(rec -> new Rec(rec.partition(), rec.key(), Arrays.copyOf(rec.value(), valueBytes)))
                    .toList();
            expected = Sorts.listSort(records);
        }

        /** Returns what the sort threw, having checked that all it handed out was right, and whole if it returned. */
        Throwable sort(Ending ending, FaultyStorage storage, Consumer<Runnable> opened) {
            Engine.Builder engine =
                    Engines.unsigned(settings).partitions(PARTITIONS).storage(storage);
            if (this == WITH_A_COMBINER) {
                engine.combiner(Engines.COPY);
            }
            List<Rec> output = new ArrayList<>();
            Throwable thrown = catchThrowable(() -> ending.sort(engine, records, Engines.into(output), opened));
            Sorts.assertSame(output, thrown == null ? expected : expected.subList(0, output.size()), thrown);
            storage.assertReleased();
            return thrown;
        }
    }

    static Stream<Arguments> sorts() {
        return Stream.concat(
                Stream.of(Load.ALONE, Load.WITH_A_COMBINER)
                        .flatMap(load -> Stream.of(Ending.values()).map(ending -> Arguments.of(load, ending))),
                Stream.of(Arguments.of(Load.IN_PARALLEL, Ending.PULLED)));
    }

    /** Runs {@code attempt} for each operation, until one returns null because the sort had no more. */
    private static void atEachOperation(IntFunction<Operation> attempt) {
        Set<Operation> reached = EnumSet.noneOf(Operation.class);
        Operation operation;
        for (int number = 0; (operation = attempt.apply(number)) != null; number++) {
            reached.add(operation);
        }
        assertThat(reached).containsExactly(Operation.values());
    }

    @ParameterizedTest
    @MethodSource("sorts")
    void failedOperationIsTheCauseAndNamesItsFile(Load load, Ending ending) {
        atEachOperation(failing -> {
            AtomicReference<Operation> failed = new AtomicReference<>();
            AtomicReference<Path> path = new AtomicReference<>();
            IOException cause = new IOException("operation " + failing);
            FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
                if (number == failing) {
                    failed.set(operation);
                    path.set(file);
                    throw cause;
                }
            });

            Throwable thrown = load.sort(ending, storage, close -> {});

            if (failed.get() == null) {
                assertThat(thrown).isNull();
                return null;
            }
            assertThat(thrown)
                    .as("%s", failed)
                    .isInstanceOf(StorageException.class)
                    .cause()
                    .isSameAs(cause);
            if (path.get().toString().endsWith(".spill")) {
                assertThat(thrown).hasMessageContaining(path.get().toString());
            }
            return failed.get();
        });
    }

    /** The clean-up fails too, and must not hide the cause. With several threads, any one's first failure may win. */
    @ParameterizedTest
    @MethodSource("sorts")
    void diskThatStaysBrokenReportsItsFirstFailure(Load load, Ending ending) {
        atEachOperation(failing -> {
            AtomicReference<Operation> failed = new AtomicReference<>();
            ConcurrentHashMap<Thread, IOException> firstOfThread = new ConcurrentHashMap<>();
            FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
                if (number >= failing) {
                    failed.compareAndSet(null, operation);
                    IOException cause = new IOException("operation " + number);
                    firstOfThread.putIfAbsent(Thread.currentThread(), cause);
                    throw cause;
                }
            });

            Throwable thrown = load.sort(ending, storage, close -> {});

            if (failed.get() != null) {
                assertThat(thrown).isInstanceOf(StorageException.class).cause().isIn(firstOfThread.values());
            }
            return failed.get();
        });
    }

    @ParameterizedTest
    @MethodSource("sorts")
    void errorInAnOperationIsRethrownAndLeavesNothing(Load load, Ending ending) {
        atEachOperation(failing -> {
            AtomicReference<Operation> failed = new AtomicReference<>();
            Error error = new OutOfMemoryError("operation " + failing);
            FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
                if (number == failing) {
                    failed.set(operation);
                    throw error;
                }
            });

            assertThat(load.sort(ending, storage, close -> {})).isSameAs(failed.get() == null ? null : error);
            return failed.get();
        });
    }

    @ParameterizedTest
    @MethodSource("sorts")
    void shortWritesLoseNothing(Load load, Ending ending) {
        assertThat(load.sort(ending, new FaultyStorage((number, operation, file) -> {}, 7), close -> {}))
                .isNull();
    }

    @ParameterizedTest
    @MethodSource("sorts")
    void interruptAtAnOperationCancelsOrComesTooLate(Load load, Ending ending) {
        Thread caller = Thread.currentThread();
        atEachOperation(target -> {
            AtomicReference<Operation> hit = new AtomicReference<>();
            FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
                if (number == target) {
                    hit.set(operation);
                    caller.interrupt();
                }
            });

            Throwable thrown = load.sort(ending, storage, close -> {});

            assertThat(Thread.interrupted()).as("the interrupt is kept").isEqualTo(hit.get() != null);
            if (thrown != null || hit.get() == Operation.WRITE) {
                assertThat(thrown).isInstanceOf(CancelledException.class);
            }
            return hit.get();
        });
    }

    /** The operation is held up until the close has either returned or begun to wait for it. */
    @ParameterizedTest
    @MethodSource("sorts")
    void closeFromAnotherThreadAtAnOperationStopsTheSortOrComesTooLate(Load load, Ending ending) {
        atEachOperation(target -> {
            AtomicReference<Operation> hit = new AtomicReference<>();
            AtomicReference<Runnable> latestClose = new AtomicReference<>();
            AtomicReference<Background> closer = new AtomicReference<>();
            FaultyStorage storage = new FaultyStorage((number, operation, file) -> {
                if (number == target) {
                    hit.set(operation);
                    closer.set(new Background(latestClose.get()));
                    Thread thread = closer.get().thread();
                    Background.await(() -> !thread.isAlive() || Background.isWaiting(thread));
                }
            });

            Throwable thrown = load.sort(ending, storage, latestClose::set);

            if (thrown != null) {
                assertThat(thrown).isInstanceOf(IllegalStateException.class).hasMessageContaining("closed");
            }
            if (closer.get() != null) {
                closer.get().join();
            }
            return hit.get();
        });
    }
}
