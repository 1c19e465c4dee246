package io.ringsort.buffer.testing;

/** Long sweeps run in full under the {@code sweeps} profile, and otherwise as a sample. */
public final class Sweeps {
    private static final boolean FULL = Boolean.getBoolean("sweeps");

    private Sweeps() {}

    /** Returns how many rounds to run. */
    public static int rounds(int full) {
        return FULL ? full : Math.max(1, full / 5);
    }

    /** Returns the step from one case to the next. It is a prime, so that a sample meets every remainder. */
    public static int step() {
        return FULL ? 1 : 7;
    }
}
