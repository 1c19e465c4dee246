package io.ringsort.bench.stress;

import io.ringsort.bench.data.Hashes;
import io.ringsort.bench.data.WrongOutputException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.Engine;
import io.ringsort.buffer.internal.MergedRuns;
import io.ringsort.buffer.internal.SortBuffer;
import io.ringsort.buffer.internal.SortedRun;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordSink;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.buffer.internal.spi.Collector;
import io.ringsort.buffer.internal.spi.FirstValueFold;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.KeyOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.agrona.DirectBuffer;

/** One sort whose settings, data, ending and fault all follow from a seed, judged record by record against a list sort. */
final class SoakRound {
    private static final int MAX_BYTES = 12 << 20;

    @SuppressWarnings("ArrayRecordComponent") // never compared as a whole
    private record Entry(int partition, byte[] key, byte[] value) {}

    private final Random random;
    private final Path temp;
    private final SortSettings settings;
    private final int partitions;
    private final List<Entry> input = new ArrayList<>();
    private final RecordView view = new RecordView();
    private Iterator<Entry> expected = input.iterator();

    SoakRound(long seed, Path temp) {
        random = new Random(Hashes.mix(seed));
        this.temp = temp;
        settings = SortSettings.defaults()
                .sortMb(pick(1, 1, 1, 2, 8))
                .spillPercent(random.nextBoolean() ? 0.01 + 0.99 * random.nextDouble() : pick(2, 10, 80, 100) / 100.0)
                .sortFactor(pick(2, 3, 5, 10, 64, 1024))
                .combineMinSpills(pick(0, 3))
                .threads(pick(1, 2, 3, 8))
                .compress(random.nextBoolean())
                .encrypt(random.nextInt(4) == 0)
                .threadSafe(random.nextBoolean());
        partitions = pick(1, 1, 2, 16, 257, 70_000);
    }

    private int pick(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    int records() {
        return input.size();
    }

    /** Returns which fault struck and how the sort ended, or throws if that is not a way in which it may end. */
    String run() {
        generate();
        Engine.Builder engine = describeEngine();
        Saboteur saboteur = new Saboteur(temp, random);
        String ending = "whole output";
        try {
            sort(engine.storage(saboteur), saboteur);
            if (expected.hasNext()) {
                throw new WrongOutputException("the output ended early");
            }
        } catch (RuntimeException e) {
            if (!saboteur.hasStruck() || e.getClass() != saboteur.fault().exception) {
                throw e;
            }
            ending = e.getClass().getSimpleName();
        }
        Thread.interrupted(); // the saboteur's
        saboteur.awaitClose();
        new Gauges(temp).checkClean();
        String fault = saboteur.fault().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return (saboteur.hasStruck() ? fault : "none") + ": " + ending;
    }

    /** Keys share a prefix and come from a small or a full alphabet. A few records may be larger than the ring. */
    private void generate() {
        int count = pick(0, 1, 300, 20_000, 20_000, 100_000, 100_000, 300_000);
        int prefix = pick(0, 0, 0, 7, 30, 300);
        int tail = pick(1, 3, 9, 24);
        int alphabet = pick(2, 3, 26, 256);
        int valueBytes = pick(1, 8, 8, 300);
        boolean hasHuge = random.nextInt(6) == 0;
        for (long bytes = 0; input.size() < count && bytes < MAX_BYTES; ) {
            boolean huge = hasHuge && random.nextInt(count) < 3;
            byte[] key = new byte[prefix + random.nextInt(huge && random.nextBoolean() ? 3 << 20 : tail + 1)];
            for (int i = prefix; i < key.length; i++) {
                key[i] = (byte) (random.nextInt(alphabet) - 1);
            }
            byte[] value = new byte[random.nextInt(huge ? 3 << 20 : valueBytes + 1)];
            random.nextBytes(value);
            input.add(new Entry(random.nextInt(1 + random.nextInt(partitions)), key, value));
            bytes += key.length + value.length;
        }
    }

    /** Chooses an order and a combiner, and works out what they should give. */
    private Engine.Builder describeEngine() {
        RawComparator order = random.nextInt(3) == 0 ? SoakRound::compareAsAUserWould : RawComparators.UNSIGNED;
        Comparator<byte[]> byKey = Arrays::compareUnsigned;
        if (random.nextInt(3) == 0) {
            order = order.reversed();
            byKey = byKey.reversed();
        }
        Comparator<Entry> oracle = Comparator.comparingInt(Entry::partition).thenComparing(Entry::key, byKey);
        Engine.Builder engine = Engine.builder(KeyOrder.of(order), Settings.resolve(settings, new Properties()))
                .partitions(partitions);
        int combining = random.nextInt(4);
        if (combining == 0) {
            Set<Entry> firstOfEachKey = new TreeSet<>(oracle);
            input.forEach(firstOfEachKey::add);
            expected = firstOfEachKey.iterator();
            return engine.fold(FirstValueFold::new);
        }
        expected = input.stream().sorted(oracle).toList().iterator();
        return combining == 1 ? engine.combiner(SoakRound::copy) : engine;
    }

    private static int compareAsAUserWould(DirectBuffer left, DirectBuffer right) {
        int leftAt = left.wrapAdjustment();
        int rightAt = right.wrapAdjustment();
        return Arrays.compareUnsigned(
                left.byteArray(),
                leftAt,
                leftAt + left.capacity(),
                right.byteArray(),
                rightAt,
                rightAt + right.capacity());
    }

    private static void copy(RecordScanner in, RecordSink out) {
        while (in.next()) {
            ByteSink bytes = out.begin();
            bytes.write(in.array(), in.keyOffset(), in.keyLength());
            out.endKey();
            bytes.write(in.array(), in.valueOffset(), in.valueLength());
            out.commit();
        }
    }

    /** Ends as a sorter, the plugin or a job would. */
    private void sort(Engine.Builder builder, Saboteur saboteur) {
        int ending = random.nextInt(3);
        try (Engine engine = builder.open()) {
            int threads = engine.settings().threads();
            int buffers = ending == 2 ? pick(1, 2, 5) : 1;
            List<SortedRun> runs = new ArrayList<>();
            for (int i = 0; i < buffers; i++) {
                try (SortBuffer buffer = engine.openBuffer(threads)) {
                    saboteur.aimAt(buffer::close);
                    collect(
                            buffer.collector(),
                            input.subList(input.size() * i / buffers, input.size() * (i + 1) / buffers));
                    switch (ending) {
                        case 0 -> read(buffer.finish());
                        case 1 -> buffer.finishInto(this::check);
                        default -> runs.addAll(buffer.finishAsRuns(true));
                    }
                }
            }
            if (ending == 2) {
                try (MergedRuns merged = engine.merge(runs, threads)) {
                    saboteur.aimAt(merged::close);
                    read(merged);
                }
            }
        }
    }

    private static void collect(Collector collector, List<Entry> entries) {
        for (Entry entry : entries) {
            ByteSink out = collector.begin();
            out.write(entry.key());
            collector.endKey();
            out.write(entry.value());
            collector.commit(entry.partition());
        }
    }

    private void read(MergedRuns merged) {
        for (int from = 0, to; from < partitions; from = to) {
            to = from + 1 + random.nextInt(partitions - from);
            merged.open(from, to, random.nextBoolean()).drainTo(this::check);
        }
    }

    private void check(Block block) {
        byte[] bytes = block.array();
        for (int at = 0; at < block.length(); at = view.end()) {
            view.wrap(bytes, at);
            Entry entry = expected.next();
            if (entry.partition() != block.partition()
                    || !Arrays.equals(entry.key(), 0, entry.key().length, bytes, view.keyOffset(), view.valueOffset())
                    || !Arrays.equals(entry.value(), 0, entry.value().length, bytes, view.valueOffset(), view.end())) {
                throw new WrongOutputException(
                        "a record in partition " + block.partition() + " is not the list sort's");
            }
        }
    }

    @Override
    public String toString() {
        return "the round with " + settings + " and " + partitions + " partitions";
    }
}
