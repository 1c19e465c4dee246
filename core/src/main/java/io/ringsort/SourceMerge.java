package io.ringsort;

import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.SortHandle;
import io.ringsort.buffer.internal.SortedRun;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordBuilder;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.record.SortKeyLayer;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.WordOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges users' sources that are sorted already, by showing each to the engine as a run. */
final class SourceMerge {
    private SourceMerge() {}

    /** How a source's element becomes a record. */
    record Elements<K, V, T>(Function<? super T, ? extends K> key, Function<? super T, ? extends V> value) {}

    /** What a complaint calls a source. */
    static final class Name {
        private final String file;
        String role;

        private Name(String role, Iterable<?> source) {
            this.role = role;
            file = source instanceof RecordFile<?> ? ", " + source + "," : "";
        }

        @Override
        public String toString() {
            return role + file;
        }
    }

    static <K, V, T> Stream<T> of(
            SortPlan<K, V> plan,
            List<? extends Iterable<? extends T>> sources,
            Elements<K, V, T> elements,
            BiFunction<Reading<K, V>, RecordView, T> decode) {
        List<SortedRun> runs = new ArrayList<>();
        for (Iterable<? extends T> source : List.copyOf(sources)) {
            runs.add(runOf(
                    plan, source, elements, new Name("source " + (runs.size() + 1) + " of " + sources.size(), source)));
        }
        Reading<K, V> reading = open(plan, runs, null);
        return Cursor.stream(reading.cursor().<T>iterator(record -> decode.apply(reading, record)))
                .onClose(reading::close);
    }

    /** Shows one source as the result of a sort. */
    static <K, V, T> SortedRecords<K, V> presorted(
            SortPlan<K, V> plan, Iterable<? extends T> source, Elements<K, V, T> elements) {
        Name name = new Name("the presorted source", Objects.requireNonNull(source, "source"));
        return new SortedRecords<>(open(plan, List.of(runOf(plan, source, elements, name)), name));
    }

    private static <K, V, T> SortedRun runOf(
            SortPlan<K, V> plan, Iterable<? extends T> source, Elements<K, V, T> elements, Name name) {
        return SortedRun.of(() -> new Source<>(name, source.iterator(), plan, elements), Block.TARGET_BYTES);
    }

    private static <K, V> Reading<K, V> open(SortPlan<K, V> plan, List<SortedRun> runs, @Nullable Name only) {
        if (plan.order() instanceof SortKeyOrder sortKeys && sortKeys.fromObjects() != null) {
            sortKeys.fromObjects().expectPartial();
        }
        Engine engine = plan.engine().open();
        SortHandle handle = SortHandle.of(engine);
        try {
            return new Reading<>(
                    engine.merge(runs, plan.settings().threads()), handle, plan, OptionalLong.empty(), only);
        } catch (RuntimeException | Error e) {
            Cleanup.after(e, handle::close);
            throw e;
        }
    }

    /** Has {@code merge} read the streams, which are closed with its result, or if it fails. */
    static <T> Stream<T> ofStreams(
            List<? extends Stream<? extends T>> streams, Function<List<Iterable<? extends T>>, Stream<T>> merge) {
        Cleanup sources = new Cleanup();
        streams.forEach(sources::add);
        try {
            return merge.apply(streams.stream()
                            .<Iterable<? extends T>>map(SourceMerge::once)
                            .toList())
                    .onClose(sources::close);
        } catch (RuntimeException | Error e) {
            Cleanup.after(e, sources::close);
            throw e;
        }
    }

    @SuppressWarnings("StreamToIterable") // a merge asks for each iterator once
    private static <T> Iterable<T> once(Stream<T> stream) {
        return stream::iterator;
    }

    private static final class Source<K, V, T> implements BlockSource {
        private final Name name;
        private final Iterator<? extends T> iterator;
        private final SortPlan<K, V> plan;
        private final Elements<K, V, T> elements;
        private final @Nullable SortKeyLayer layer;
        private final LastKeys keys;
        private final RecordView record = new RecordView();

        Source(Name name, Iterator<? extends T> iterator, SortPlan<K, V> plan, Elements<K, V, T> elements) {
            this.name = name;
            this.iterator = iterator;
            this.plan = plan;
            this.elements = elements;
            layer = SortKeyLayer.of(plan.order());
            keys = new LastKeys(SortKeyLayer.stored(plan.order()));
        }

        @Override
        public boolean fill(Block block) {
            block.reset(0);
            RecordBuilder builder = new RecordBuilder(block.bytes(), layer);
            while (!block.isFull() && iterator.hasNext()) {
                append(Objects.requireNonNull(iterator.next(), () -> name + " has a null"), builder);
                record.wrap(block.array(), builder.start());
                if (keys.add(record) < 0) {
                    throw new IllegalArgumentException(name + " is out of order: its record " + keys.count()
                            + " comes before record " + (keys.count() - 1));
                }
                builder.keep();
                block.addRecords(1);
            }
            return block.records() > 0;
        }

        private void append(T element, RecordBuilder builder) {
            ByteSink out = builder.begin();
            K key = Objects.requireNonNull(elements.key().apply(element), () -> name + " has a null key");
            builder.showKey(key);
            out.encode(plan.keys(), key);
            builder.endKey();
            if (plan.order() instanceof WordOrder format) {
                format.checkKey(out.array(), builder.keyOffset(), out.length() - builder.keyOffset());
            }
            out.encode(
                    plan.values(),
                    Objects.requireNonNull(elements.value().apply(element), () -> name + " has a null value"));
            builder.end();
        }
    }
}
