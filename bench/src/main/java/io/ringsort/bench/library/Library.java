package io.ringsort.bench.library;

import io.ringsort.KeySorter;
import io.ringsort.Sorter;
import io.ringsort.buffer.SortSettings;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.SortOrder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The ways for a Java program to sort objects. */
public enum Library {
    LIST,
    /** A heap of the best so far, for a limit. */
    PRIORITY_QUEUE,
    LUCENE,
    DUCKDB,
    /** Ringsort, by a record codec's named components. */
    NAMED,
    SORT_ORDER,
    /** Ringsort, by a chain of {@code Comparator.comparing}. */
    COMPARATOR,
    /** The same, with a lambda for the second link. */
    OPAQUE_LINK,
    /** Ringsort, by one lambda. */
    OPAQUE;

    private static final Codec<Purchase> BY_NAMES = Codecs.ofRecord(Purchase.class, "city", "-time");
    private static final Codec<Purchase> UNORDERED = Codecs.ofRecord(Purchase.class);
    private static final SortOrder<Purchase> BY_KEYS =
            SortOrder.by(Purchase::city).thenByDescending(Purchase::time);

    private static final Comparator<Purchase> WITH_OPAQUE_LINK = Comparator.comparing(Purchase::city)
            .thenComparing((left, right) -> Long.compare(right.time(), left.time()));

    void run(Errand errand, SortSettings settings) throws IOException, SQLException {
        switch (this) {
            case LIST -> withList(errand);
            case PRIORITY_QUEUE -> withHeap(errand);
            case LUCENE -> LuceneSort.run(errand);
            case DUCKDB -> DuckDbTableSort.run(errand);
            case NAMED -> withSorter(errand, Sorter.of(BY_NAMES).settings(settings));
            case SORT_ORDER -> withOrder(errand, BY_KEYS, settings);
            case COMPARATOR -> withOrder(errand, Purchase.ORDER, settings);
            case OPAQUE_LINK -> withOrder(errand, WITH_OPAQUE_LINK, settings);
            case OPAQUE -> withOrder(errand, (left, right) -> Purchase.ORDER.compare(left, right), settings);
        }
    }

    private static void withList(Errand errand) {
        List<Purchase> all = new ArrayList<>();
        for (int i = 0; i < errand.count(); i++) {
            all.add(errand.purchases().next());
        }
        all.sort(Purchase.ORDER);
        all.subList(0, errand.limit()).forEach(errand.out());
    }

    private static void withHeap(Errand errand) {
        PriorityQueue<Purchase> best = new PriorityQueue<>(Purchase.ORDER.reversed());
        for (int i = 0; i < errand.count(); i++) {
            Purchase next = errand.purchases().next();
            if (best.size() < errand.limit()) {
                best.add(next);
            } else if (Purchase.ORDER.compare(next, best.element()) < 0) {
                best.remove();
                best.add(next);
            }
        }
        best.stream().sorted(Purchase.ORDER).forEach(errand.out());
    }

    private static void withOrder(Errand errand, Comparator<Purchase> order, SortSettings settings) {
        withSorter(errand, Sorter.of(UNORDERED).sortComparator(order).settings(settings));
    }

    private static void withSorter(Errand errand, KeySorter.Builder<Purchase> builder) {
        if (errand.limit() < errand.count()) {
            builder.limit(errand.limit());
        }
        try (KeySorter<Purchase> sorter = builder.open()) {
            for (int i = 0; i < errand.count(); i++) {
                sorter.add(errand.purchases().next());
            }
            sorter.sorted().forEach(errand.out());
        }
    }
}
