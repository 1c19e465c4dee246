package io.ringsort.mapreduce.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.buffer.CancelledException;
import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Context;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.InputFiles;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.JobException;
import io.ringsort.mapreduce.JobHandle;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.MapContext;
import io.ringsort.mapreduce.Mapper;
import io.ringsort.mapreduce.Partitioner;
import io.ringsort.mapreduce.Reducer;
import io.ringsort.mapreduce.TextInput;
import io.ringsort.mapreduce.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Users' code that throws, swallows or calls back, and stores that fail. */
class MisbehaviourTest extends JobFixture {
    enum Point {
        MAPPER_FACTORY,
        MAP_SETUP,
        MAP,
        MAP_CLEANUP,
        PARTITIONER,
        WRITE_VALUE,
        READ_VALUE,
        SORT_ORDER,
        FOLD,
        COMBINER_SETUP,
        COMBINER,
        COMBINER_CLEANUP,
        GROUP_ORDER,
        REDUCER_FACTORY,
        REDUCE_SETUP,
        REDUCE,
        REDUCE_CLEANUP
    }

    /** A job that spills and merges in several passes, and calls {@code probe} at each point of the user's code. */
    private Job probed(boolean folding, Consumer<Point> probe) {
        Codec<Long> values = Codecs.of(
                Long.class,
                (value, out) -> {
                    probe.accept(Point.WRITE_VALUE);
                    out.writeLong(value);
                    out.write(new byte[1000]);
                },
                in -> {
                    probe.accept(Point.READ_VALUE);
                    return in.readLong();
                });
        Job.Mapped<Text, Long> mapped = Job.reading(
                        TextInput.of(InputFiles.of(path("in")).maxSplitBytes(8_000)))
                .map(Codecs.TEXT, values, () -> mapper(probe))
                .partitioner((key, value, reducers) -> after(probe, Point.PARTITIONER, key.length() % reducers))
                .sortComparator((left, right) -> after(probe, Point.SORT_ORDER, left.compareTo(right)))
                .groupingComparator((left, right) -> after(probe, Point.GROUP_ORDER, left.compareTo(right)));
        mapped = folding
                ? mapped.combine((left, right) -> after(probe, Point.FOLD, left + right))
                : mapped.combine(summing(probe, Point.COMBINER_SETUP, Point.COMBINER, Point.COMBINER_CLEANUP));
        return mapped.reduce(() -> after(
                        probe,
                        Point.REDUCER_FACTORY,
                        summing(probe, Point.REDUCE_SETUP, Point.REDUCE, Point.REDUCE_CLEANUP)))
                .reducers(3)
                .writing(out())
                .settings(settings().sortFactor(2).threads(2));
    }

    private static <T> T after(Consumer<Point> probe, Point point, T result) {
        probe.accept(point);
        return result;
    }

    private static Mapper<Long, Text, Text, Long> mapper(Consumer<Point> probe) {
        probe.accept(Point.MAPPER_FACTORY);
        return new Mapper<>() {
            @Override
            public void setup(MapContext<Text, Long> out) {
                probe.accept(Point.MAP_SETUP);
            }

            @Override
            public void map(Long offset, Text line, MapContext<Text, Long> out) {
                out.emit(after(probe, Point.MAP, line), 1L);
            }

            @Override
            public void cleanup(MapContext<Text, Long> out) {
                probe.accept(Point.MAP_CLEANUP);
            }
        };
    }

    private static Reducer<Text, Long, Text, Long> summing(
            Consumer<Point> probe, Point setup, Point reduce, Point cleanup) {
        return new Reducer<>() {
            @Override
            public void setup(Context<Text, Long> out) {
                probe.accept(setup);
            }

            @Override
            public void reduce(Text key, Values<Text, Long> values, Context<Text, Long> out) {
                out.emit(
                        after(probe, reduce, key),
                        values.stream().mapToLong(Long::longValue).sum());
            }

            @Override
            public void cleanup(Context<Text, Long> out) {
                probe.accept(cleanup);
            }
        };
    }

    /** Returns calls of {@code point} that a run is sure to make: its first, one in the middle and one near its end. */
    private int[] callsOf(Point point) throws IOException {
        write("in", text(randomWords(7, 5_000, 1_500)));
        AtomicInteger calls = new AtomicInteger();
        LocalRunner.run(probed(point == Point.FOLD, at -> calls.addAndGet(at == point ? 1 : 0)));
        FileStore.local().delete(path("out"));
        return new int[] {1, Math.max(1, calls.get() / 3), Math.max(1, calls.get() * 2 / 3)};
    }

    @ParameterizedTest
    @EnumSource
    void whatIsThrownAnywhereIsTheCauseAndNothingIsCommitted(Point point) throws IOException {
        for (int call : callsOf(point)) {
            Throwable thrown = call % 2 == 0 ? new StackOverflowError("theirs") : new ArithmeticException("theirs");
            AtomicInteger calls = new AtomicInteger();
            Job job = probed(point == Point.FOLD, at -> {
                if (at == point && calls.incrementAndGet() == call) {
                    if (thrown instanceof Error error) {
                        throw error;
                    }
                    throw (RuntimeException) thrown;
                }
            });

            assertThatThrownBy(() -> LocalRunner.run(job), "call %d", call)
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining("theirs")
                    .cause()
                    .isSameAs(thrown);
            assertThat(names("")).containsExactly("in");
        }
    }

    @ParameterizedTest
    @EnumSource
    void cancellingFromInsideAnywhereCommitsNothing(Point point) throws IOException {
        int call = callsOf(point)[1];
        CompletableFuture<JobHandle> handle = new CompletableFuture<>();
        AtomicInteger calls = new AtomicInteger();

        handle.complete(LocalRunner.submit(probed(point == Point.FOLD, at -> {
            if (at == point && calls.incrementAndGet() == call) {
                handle.join().cancel();
            }
        })));

        assertThatThrownBy(handle.join()::await).isInstanceOf(CancelledException.class);
        assertThat(names("")).containsExactly("in");
    }

    @Test
    void aFailureNamesTheTaskTheFileAndTheOffsetOrKey() throws IOException {
        Exception checked = new Exception("bad record");
        InputFiles files = InputFiles.of(write("one", "a\n"), write("two", "b\nc\nbad\n"));
        Job inMap = Job.reading(TextInput.of(files))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
                    if (line.length() == 3) {
                        throw checked;
                    }
                })
                .writing(out());
        Job inReduce = words(path("one"))
                .reduce((word, counts, out) -> {
                    throw checked;
                })
                .writing(out());

        assertThatThrownBy(() -> run(inMap))
                .hasMessage("task m-00001 failed at offset 4 of " + path("two")
                        + ": java.lang.Exception: bad record (line 3, 'bad')")
                .hasCause(checked);
        assertThatThrownBy(() -> run(inReduce))
                .hasMessageStartingWith("task r-00000 failed at key 'a'")
                .hasCause(checked);
    }

    @Test
    void aFailureShowsItsKeyOnOneLineWithoutControlCharacters() throws IOException {
        Job job = Job.reading(TextInput.of(write("in", "a")))
                .map(Codecs.STRING, Codecs.LONG, (offset, line, out) -> out.emit("a\r\nb\033c", offset))
                .reduce((key, offsets, out) -> {
                    throw new IOException("refused");
                })
                .writing(out());

        assertThatThrownBy(() -> run(job)).hasMessage("task r-00000 failed at key 'a\\r\\nb?c': refused");
    }

    @Test
    void aFailureToEmitFailsTheJobEvenIfTheMapperSwallowsIt() throws IOException {
        List<RuntimeException> swallowed = new ArrayList<>();
        Job job = Job.reading(TextInput.of(write("in", "a")))
                .map(Codecs.STRING, Codecs.LONG, (offset, line, out) -> {
                    try {
                        out.emit("half a pair: \ud800", 1L);
                    } catch (RuntimeException e) {
                        swallowed.add(e);
                    }
                })
                .reduce(Reducer.identity())
                .writing(out());

        assertThatThrownBy(() -> run(job))
                .cause()
                .isInstanceOf(CodecException.class)
                .isSameAs(swallowed.get(0));
    }

    @Test
    void aPartitionerThatEmitsIsRefused() throws IOException {
        AtomicReference<MapContext<Text, Long>> context = new AtomicReference<>();
        Job job = Job.reading(TextInput.of(write("in", "a")))
                .map(Codecs.TEXT, Codecs.LONG, (offset, line, out) -> {
                    context.set(out);
                    out.emit(line, 1L);
                })
                .partitioner((key, value, reducers) -> {
                    context.get().emit(key, value);
                    return 0;
                })
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(out());

        assertThatThrownBy(() -> run(job)).hasMessageContaining("called back");
        assertThatThrownBy(() -> context.get().emit(Text.of("late"), 1L)).hasMessageContaining("belong to the thread");
    }

    @Test
    void aContextKeptFromAnEarlierTaskIsRefused() throws IOException {
        AtomicReference<MapContext<Text, Long>> first = new AtomicReference<>();
        Job job = Job.reading(TextInput.of(write("one", "a"), write("two", "b")))
                .map(
                        Codecs.TEXT,
                        Codecs.LONG,
                        (offset, line, out) -> first.updateAndGet(kept -> kept == null ? out : kept)
                                .emit(line, 1L))
                .reduce(Reducer.identity())
                .writing(out());

        assertThatThrownBy(() -> LocalRunner.run(job.settings(settings().threads(1))))
                .hasMessageContaining("the task has ended");
    }

    @Test
    void valuesCanBeReadOnlyOnceAndOnlyInTheirCall() throws IOException {
        Job.Mapped<Text, Long> mapped = words(write("in", "a b"));
        AtomicReference<Iterator<Long>> kept = new AtomicReference<>();
        Job twice = mapped.reduce((word, counts, out) ->
                        out.emit(counts.stream().count(), counts.stream().count()))
                .writing(out());
        Job late = mapped.reduce((word, counts, out) -> out.emit(
                        word,
                        kept.updateAndGet(old -> old == null ? counts.iterator() : old)
                                .next()))
                .writing(out());

        assertThatThrownBy(() -> run(twice)).hasMessageContaining("only once");
        assertThatThrownBy(() -> run(late)).hasMessageContainingAll("key 'b'", "only during its call");
    }

    @Test
    void aTaskThatWaitsForItsOwnJobFailsInsteadOfHanging() throws IOException {
        CompletableFuture<JobHandle> handle = new CompletableFuture<>();
        handle.complete(LocalRunner.submit(Job.reading(TextInput.of(write("in", "a")))
                .map(
                        Codecs.TEXT,
                        Codecs.LONG,
                        (offset, line, out) -> handle.join().await())
                .writing(out())));

        assertThatThrownBy(handle.join()::await).hasMessageContaining("cannot wait for that job");
    }

    @Test
    void anInconsistentOrderLosesNoRecord() throws IOException {
        List<String> words = randomWords(8, 60_000, 1_000);

        run(words(write("in", text(words)))
                .sortComparator((left, right) -> ThreadLocalRandom.current().nextInt(3) - 1)
                .partitioner(Partitioner.byHashOf(Codecs.TEXT, word -> word))
                .reduce(Reducer.identity())
                .reducers(2)
                .writing(out()));

        assertThat(lines("out").stream().sorted().toList())
                .isEqualTo(words.stream().map(word -> word + "\t1").sorted().toList());
    }
}
