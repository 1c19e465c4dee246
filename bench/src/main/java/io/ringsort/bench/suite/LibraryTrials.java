package io.ringsort.bench.suite;

import static io.ringsort.bench.library.Library.COMPARATOR;
import static io.ringsort.bench.library.Library.DUCKDB;
import static io.ringsort.bench.library.Library.LIST;
import static io.ringsort.bench.library.Library.LUCENE;
import static io.ringsort.bench.library.Library.NAMED;
import static io.ringsort.bench.library.Library.OPAQUE;
import static io.ringsort.bench.library.Library.OPAQUE_LINK;
import static io.ringsort.bench.library.Library.PRIORITY_QUEUE;
import static io.ringsort.bench.library.Library.SORT_ORDER;

import io.ringsort.bench.library.BeanBench;
import io.ringsort.bench.library.FoldBench;
import io.ringsort.bench.library.Library;
import io.ringsort.bench.library.ObjectBench;
import io.ringsort.bench.library.ServerBench;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The trials of the library, as programs and servers use it. */
final class LibraryTrials {
    private static final int RECORDS = 4_000_000;
    private static final int SORT_FACTOR = 64;
    private static final int POOL_MB = 256;

    private LibraryTrials() {}

    static List<Trial> all(Choices choices) {
        List<Trial> trials = new ArrayList<>();
        for (Library side : List.of(LIST, LUCENE, DUCKDB, NAMED, SORT_ORDER, COMPARATOR, OPAQUE_LINK, OPAQUE)) {
            trials.add(objects(choices, "all", side)
                    .with("records", choices.scaled(RECORDS))
                    .repeated(side == DUCKDB || side == LUCENE ? 1 : 2, side == DUCKDB || side == LUCENE ? 2 : 5));
        }
        for (Library side : List.of(PRIORITY_QUEUE, NAMED, SORT_ORDER, COMPARATOR)) {
            trials.add(objects(choices, "first-100", side)
                    .with("records", choices.scaled(RECORDS))
                    .with("limit", 100));
        }
        for (Library side : List.of(LIST, NAMED, SORT_ORDER, COMPARATOR)) {
            trials.add(objects(choices, "small", side).with("records", 100).with("sorts", choices.scaled(10_000)));
        }
        for (BeanBench.Side side : List.of(BeanBench.Side.RECORD, BeanBench.Side.BEAN)) {
            trials.add(beans(choices, "bean", side));
        }
        for (BeanBench.Side side : List.of(BeanBench.Side.KRYO, BeanBench.Side.BEAN)) {
            Trial trial = beans(choices, "bean-small-heap", side);
            trials.add(trial.on(trial.jvm().home(), "-Xms256m", "-Xmx256m"));
        }
        for (boolean folds : List.of(false, true)) {
            trials.add(Trial.of(Table.FOLD, "unique", folds ? "combiner" : "no-combiner", FoldBench.class)
                    .with("folds", folds)
                    .with("records", choices.scaled(3 * RECORDS))
                    .with(choices.settings(100, SORT_FACTOR))
                    .repeated(3, 8));
        }
        trials.add(server(choices, "platform", "no-pool", 0).repeated(0, 1));
        trials.add(server(choices, "platform", "pool", choices.scaled(POOL_MB)));
        Path newJdk = choices.newJdk();
        if (newJdk != null) {
            trials.add(server(choices, "virtual", "pool", choices.scaled(POOL_MB))
                    .with("virtual", true)
                    .with("jdk", newJdk));
            trials.addAll(BufferTrials.backEnds(choices, newJdk));
        }
        return trials;
    }

    private static Trial objects(Choices choices, String row, Library side) {
        return Trial.of(Table.OBJECTS, row, Trial.labelOf(side), ObjectBench.class)
                .with("library", side)
                .with(choices.settings(100, SORT_FACTOR))
                .repeated(5, 8);
    }

    private static Trial beans(Choices choices, String row, BeanBench.Side side) {
        return Trial.of(Table.OBJECTS, row, Trial.labelOf(side), BeanBench.class)
                .with("side", side)
                .with("records", choices.scaled(RECORDS))
                .with(choices.settings(100, SORT_FACTOR))
                .repeated(2, 5);
    }

    private static Trial server(Choices choices, String row, String side, int poolMb) {
        return Trial.of(Table.SERVER, row, side, ServerBench.class)
                .with("records", choices.scaled(400_000))
                .with("poolMb", poolMb)
                .repeated(0, 2);
    }
}
