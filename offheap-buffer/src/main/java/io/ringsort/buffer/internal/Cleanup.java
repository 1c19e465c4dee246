package io.ringsort.buffer.internal;

import org.jspecify.annotations.Nullable;

/** Takes every step of a clean-up even if some fail, then throws the first failure with the others suppressed. */
final class Cleanup<E extends Exception> {
    /** One step. */
    @FunctionalInterface
    interface Step<E extends Exception> {
        void run() throws E;
    }

    private final Class<E> type;
    private @Nullable Throwable first;

    Cleanup(Class<E> type) {
        this.type = type;
    }

    void attempt(Step<E> step) {
        try {
            step.run();
        } catch (Throwable e) {
            if (first == null) {
                first = e;
            } else if (!first.equals(e)) {
                first.addSuppressed(e);
            }
        }
    }

    void throwFirstFailure() throws E {
        if (first instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw type.cast(first);
        }
    }
}
