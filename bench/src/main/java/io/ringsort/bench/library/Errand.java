package io.ringsort.bench.library;

import io.ringsort.bench.measure.Knobs;
import java.nio.file.Path;
import java.util.function.Consumer;

/** One stable sort: the next {@code count} purchases, of which the first {@code limit} go to {@code out}. */
record Errand(Purchases purchases, int count, int limit, Consumer<Purchase> out, Knobs knobs, Path temp) {}
