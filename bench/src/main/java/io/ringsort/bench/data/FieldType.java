package io.ringsort.bench.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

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
    OBJECT_EVENT,
    /** Hive's {@code HiveKey}: a length of four bytes, and then bytes. */
    HIVE_KEY,
    /** HBase's {@code ImmutableBytesWritable}, which is written likewise. */
    HBASE_KEY,
    /** A text of a name, a tab and a number, under Streaming's {@code -k2,2nr -k1,1}. */
    KEY_FIELDS,
    /** Avro's {@code AvroKey} of an {@link AvroVisit}. */
    AVRO_VISIT;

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
            case HIVE_KEY, HBASE_KEY ->
                Arrays.compareUnsigned(
                        left,
                        leftOffset + Integer.BYTES,
                        leftOffset + leftLength,
                        right,
                        rightOffset + Integer.BYTES,
                        rightOffset + rightLength);
            case KEY_FIELDS -> {
                String[] first = fieldsOf(left, leftOffset, leftLength);
                String[] second = fieldsOf(right, rightOffset, rightLength);
                int byNumber = Integer.compare(Integer.parseInt(second[1]), Integer.parseInt(first[1]));
                yield byNumber != 0 ? byNumber : first[0].compareTo(second[0]);
            }
            case AVRO_VISIT -> AvroVisit.compare(left, leftOffset, right, rightOffset);
        };
    }

    private static String[] fieldsOf(byte[] bytes, int offset, int length) {
        int header = textHeaderAt(bytes, offset);
        return new String(bytes, offset + header, length - header, US_ASCII).split("\t", -1);
    }
}
