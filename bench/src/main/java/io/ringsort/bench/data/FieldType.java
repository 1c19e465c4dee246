package io.ringsort.bench.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.hadoop.io.WritableUtils;

/** The type of a workload's keys or values, with the order that the output check holds every side to. */
public enum FieldType {
    TEXT,
    INT,
    LONG,
    /** A user's key with a raw comparator: an int ascending, then a long descending. */
    RAW_EVENT,
    /** The same key with only {@code compareTo}. */
    OBJECT_EVENT;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    public static int intAt(byte[] bytes, int offset) {
        return (int) INTS.get(bytes, offset);
    }

    public static long longAt(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset);
    }

    /** Returns the size of the length in front of a text. */
    public static int textHeaderAt(byte[] bytes, int offset) {
        return WritableUtils.decodeVIntSize(bytes[offset]);
    }

    /** Compares two serialized fields. */
    public int compare(byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
        return switch (this) {
            case TEXT ->
                Arrays.compareUnsigned(
                        left,
                        leftOffset + textHeaderAt(left, leftOffset),
                        leftOffset + leftLength,
                        right,
                        rightOffset + textHeaderAt(right, rightOffset),
                        rightOffset + rightLength);
            case INT -> Integer.compare(intAt(left, leftOffset), intAt(right, rightOffset));
            case LONG -> Long.compare(longAt(left, leftOffset), longAt(right, rightOffset));
            case RAW_EVENT, OBJECT_EVENT -> {
                int byUser = Integer.compare(intAt(left, leftOffset), intAt(right, rightOffset));
                yield byUser != 0
                        ? byUser
                        : Long.compare(
                                longAt(right, rightOffset + Integer.BYTES), longAt(left, leftOffset + Integer.BYTES));
            }
        };
    }
}
