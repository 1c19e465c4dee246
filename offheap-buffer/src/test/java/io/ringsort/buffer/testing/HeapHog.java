package io.ringsort.buffer.testing;

import java.util.stream.Stream;

/** Fills the heap to its last bytes, in a JVM that was started for that. */
public final class HeapHog {
    /** Keeps the JDK from loading its faster reflection at some later call, which may meet a full heap. */
    public static final String FLAG = "-Dsun.reflect.inflationThreshold=" + Integer.MAX_VALUE;

    private static volatile Object[] held;

    private HeapHog() {}

    public static void fill() {
        for (int size = 1 << 16; size > 0; size /= 16) {
            try {
                while (true) {
                    Object[] link = new Object[size];
                    link[0] = held;
                    held = link;
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces may still fit.
            }
        }
    }

    public static void release() {
        held = null;
    }

    /** Returns whether {@code thrown} is a shortage of heap, or was caused by one. */
    public static boolean caused(Throwable thrown) {
        // A class that could not be initialized keeps only the name of the cause.
        return thrown != null && (thrown.toString().contains("OutOfMemoryError") || caused(thrown.getCause()));
    }

    /** Throws one error from the body of a {@code try} and from its resource, as the JVM does on a full heap. */
    @SuppressWarnings("try")
    public static void throwTwice(OutOfMemoryError shared) {
        try (Stream<?> resource = Stream.empty().onClose(() -> {
            throw shared;
        })) {
            throw shared;
        }
    }
}
