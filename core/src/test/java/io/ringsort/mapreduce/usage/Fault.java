package io.ringsort.mapreduce.usage;

import java.io.IOException;

/** Strikes at one of the steps that a store or a format counts. Any thread may count. */
public final class Fault {
    /** What is thrown. */
    public enum Kind {
        IO,
        UNCHECKED,
        ERROR,

        /** Every later step fails too, so that the process can clean up no more than if it had been killed. */
        DEATH
    }

    private final Kind kind;
    private final int target;
    private final Throwable thrown;
    private int steps;
    private String place = "no step";

    /** The first step is 1. */
    public Fault(Kind kind, int target) {
        this.kind = kind;
        this.target = target;
        thrown = switch (kind) {
            case IO -> new IOException("injected");
            case UNCHECKED -> new IllegalStateException("injected");
            case ERROR, DEATH -> new OutOfMemoryError("injected");
        };
    }

    public static Fault none() {
        return new Fault(Kind.IO, Integer.MAX_VALUE);
    }

    public synchronized void step(String name) throws IOException {
        if (++steps == target) {
            place = name;
            if (thrown instanceof IOException checked) {
                throw checked;
            }
            if (thrown instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw (Error) thrown;
        }
        if (steps > target && kind == Kind.DEATH) {
            throw new OutOfMemoryError("the process is dead");
        }
    }

    public synchronized boolean hasStruck() {
        return steps >= target;
    }

    public Throwable thrown() {
        return thrown;
    }

    @Override
    public synchronized String toString() {
        return kind + " at step " + target + ", " + place;
    }
}
