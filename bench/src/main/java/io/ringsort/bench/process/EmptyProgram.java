package io.ringsort.bench.process;

/** The least time that any Java program takes. */
public final class EmptyProgram {
    private EmptyProgram() {}

    public static void main(String[] args) {}
}
