package io.ringsort.buffer.internal.support;

import io.ringsort.buffer.RingsortException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Things to release, newest first. Closing takes every step even if some fail, and keeps those that did for the next
 * close. It allocates nothing of its own, so it works when the heap is full.
 */
public final class Cleanup {
    private final List<AutoCloseable> steps = new ArrayList<>();

    /** Adds a step, which must bear being taken twice. Add it before acquiring what it releases. */
    public synchronized <T extends AutoCloseable> T add(T step) {
        steps.add(step);
        return step;
    }

    public synchronized boolean isEmpty() {
        return steps.isEmpty();
    }

    /** Takes the steps that are left, and throws the first failure with the others suppressed. */
    public synchronized void close() {
        Throwable first = null;
        for (int i = steps.size() - 1; i >= 0; i--) {
            try {
                steps.get(i).close();
                steps.remove(i);
            } catch (Throwable e) {
                first = combine(first, e);
            }
        }
        if (first != null) {
            throw unchecked(first);
        }
    }

    /** Takes every step in order, and throws the first failure with the others suppressed. */
    public static void all(List<? extends AutoCloseable> steps) throws Exception {
        for (int i = 0; i < steps.size(); i++) {
            try {
                steps.get(i).close();
            } catch (Throwable first) {
                while (++i < steps.size()) {
                    after(first, steps.get(i));
                }
                throw first;
            }
        }
    }

    /** Takes a step after {@code first}, which whatever it throws must not hide. */
    public static void after(Throwable first, AutoCloseable step) {
        try {
            step.close();
        } catch (Throwable later) {
            combine(first, later);
        }
    }

    @SuppressWarnings("ReferenceEquality") // the same object, thrown again
    private static Throwable combine(@Nullable Throwable first, Throwable later) {
        if (first == null) {
            return later;
        }
        try {
            if (later != first && later != first.getCause()) {
                first.addSuppressed(later);
            }
            return first;
        } catch (OutOfMemoryError noRoomForTheSecond) {
            return first;
        }
    }

    /** Throws an error, and returns anything else in a form that can be thrown. Other JVM languages throw anything. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (original(thrown) instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException e ? e : new RingsortException(thrown.toString(), thrown);
    }

    /**
     * Returns what really failed. On a full heap the JVM throws one shared error each time. If a {@code try} gets that from
     * its body and from its resource, it cannot suppress the one by the other, and wraps it.
     */
    public static Throwable original(Throwable thrown) {
        return thrown instanceof IllegalArgumentException
                        && "Self-suppression not permitted".equals(thrown.getMessage())
                        && thrown.getCause() instanceof OutOfMemoryError shared
                ? shared
                : thrown;
    }
}
