package io.ringsort.bench.data;

/** A side's output is not the sorted input, so its time means nothing. */
public final class WrongOutputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WrongOutputException(String message) {
        super(message);
    }
}
