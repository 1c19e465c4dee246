package io.ringsort.codec.internal;

/** How one field of a key is stored. Each has the name of the constant of {@code RawComparators} that reads it. */
enum FieldFormat {
    /** The rest of the key, whatever it holds. */
    UNSIGNED(0, FieldFormat.VARIABLE),
    TEXT(FieldFormat.VARIABLE, FieldFormat.VARIABLE),
    BYTES(Integer.BYTES, FieldFormat.VARIABLE),
    VLONG(0, FieldFormat.VARIABLE),
    /** A value that only its own codec's order can read. No constant does. */
    OTHER(0, FieldFormat.VARIABLE),
    NOTHING(0, 0),
    BYTE(0, Byte.BYTES),
    SHORT(0, Short.BYTES),
    INT(0, Integer.BYTES),
    LONG(0, Long.BYTES),
    FLOAT(0, Float.BYTES),
    DOUBLE(0, Double.BYTES);

    static final int VARIABLE = -1;

    final int headerBytes;
    final int width;

    FieldFormat(int headerBytes, int width) {
        this.headerBytes = headerBytes;
        this.width = width;
    }

    /** Returns whether this is the format of the count that {@code field} starts with. */
    boolean isCountOf(FieldFormat field) {
        return (this == VLONG && field == TEXT) || (this == INT && field == BYTES);
    }
}
