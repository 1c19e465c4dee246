package io.ringsort.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A long sweep runs in full under the Maven profile {@code sweeps}, and otherwise as a sample. */
public final class Sweeps {
    public static final boolean FULL = Boolean.getBoolean("sweeps");

    private Sweeps() {}

    /** Returns every case, or always the same {@code size} of them. */
    public static <T> List<T> sample(List<T> cases, int size) {
        List<T> shuffled = new ArrayList<>(cases);
        Collections.shuffle(shuffled, new Random(1));
        return FULL ? cases : shuffled.subList(0, size);
    }
}
