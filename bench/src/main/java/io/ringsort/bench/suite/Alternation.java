package io.ringsort.bench.suite;

import java.util.ArrayList;
import java.util.List;

/**
 * The order in which the sides of a row take turns. Each runs half of its iterations on the way in and half on the way out, so a
 * machine that is getting faster or slower favours none. Sides that are too slow to be split run in the middle.
 */
public final class Alternation {
    private static final int MIN_SPLIT_ITERATIONS = 4;

    private Alternation() {}

    /** Returns the forks to run, in order. */
    public static List<Trial> of(List<Trial> row) {
        List<Trial> forks = new ArrayList<>();
        row.stream().filter(side -> !isSplit(side, row)).forEach(forks::add);
        for (Trial side : row) {
            if (isSplit(side, row)) {
                forks.add(0, forkOf(side, row));
                forks.add(forkOf(side, row));
            }
        }
        return forks;
    }

    /** Returns what each of a side's forks runs. */
    public static Trial forkOf(Trial side, List<Trial> row) {
        return isSplit(side, row) ? side.repeated(side.warmups(), (side.iterations() + 1) / 2) : side;
    }

    private static boolean isSplit(Trial side, List<Trial> row) {
        return row.size() > 1 && side.id().table().comparesSides() && side.iterations() >= MIN_SPLIT_ITERATIONS;
    }
}
