package io.ringsort.bench.data;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.io.BinaryData;

/** A key in Avro's binary encoding, whose user's name stays in the array that it was read from. */
public record AvroVisit(int userOffset, int userLength, int page, long time) {
    /** By user, then by page, and the newest first. */
    public static final Schema SCHEMA = SchemaBuilder.record("Visit")
            .fields()
            .requiredString("user")
            .requiredInt("page")
            .name("time")
            .orderDescending()
            .type()
            .longType()
            .noDefault()
            .endRecord();

    public static AvroVisit at(byte[] bytes, int offset) {
        int userOffset = BinaryData.skipLong(bytes, offset);
        int userLength = (int) numberAt(bytes, offset);
        int page = userOffset + userLength;
        long time = numberAt(bytes, BinaryData.skipLong(bytes, page));
        return new AvroVisit(userOffset, userLength, (int) numberAt(bytes, page), time);
    }

    static void put(ByteBuffer out, byte[] user, int page, long time) {
        putNumber(out, user.length);
        out.put(user);
        putNumber(out, page);
        putNumber(out, time);
    }

    static int compare(byte[] left, int leftOffset, byte[] right, int rightOffset) {
        AvroVisit first = at(left, leftOffset);
        AvroVisit second = at(right, rightOffset);
        int byUser = Arrays.compareUnsigned(
                left,
                first.userOffset,
                first.userOffset + first.userLength,
                right,
                second.userOffset,
                second.userOffset + second.userLength);
        if (byUser != 0) {
            return byUser;
        }
        return first.page != second.page
                ? Integer.compare(first.page, second.page)
                : Long.compare(second.time, first.time);
    }

    private static void putNumber(ByteBuffer out, long number) {
        out.position(out.position() + BinaryData.encodeLong(number, out.array(), out.arrayOffset() + out.position()));
    }

    private static long numberAt(byte[] bytes, int offset) {
        long zigzag = 0;
        for (int at = BinaryData.skipLong(bytes, offset) - 1; at >= offset; at--) {
            zigzag = zigzag << 7 | (bytes[at] & 0x7f);
        }
        return zigzag >>> 1 ^ -(zigzag & 1);
    }
}
