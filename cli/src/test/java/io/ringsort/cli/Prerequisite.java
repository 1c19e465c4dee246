package io.ringsort.cli;

import static org.junit.jupiter.api.Assumptions.abort;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Leaves out, and says so, tests that need more than a JDK. CI provides everything, and there a lack is a failure. */
public final class Prerequisite {
    private static final Set<String> ANNOUNCED = ConcurrentHashMap.newKeySet();

    private Prerequisite() {}

    public static void assume(boolean present, String tests, String need) {
        if (present) {
            return;
        }
        String message = "Left out " + tests + ", for want of " + need + "; .ci/run provides it.";
        if (Boolean.getBoolean("everyTest")) {
            throw new AssertionError(message);
        }
        if (ANNOUNCED.add(message)) {
            System.out.println(message);
        }
        abort(message);
    }
}
