package io.ringsort.codec;

import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import java.util.Arrays;
import java.util.HexFormat;
import org.agrona.concurrent.UnsafeBuffer;

/** Values to bytes and back. */
public final class Wire {
    private static final int MARGIN = 32;

    private Wire() {}

    public static <T> byte[] encode(Codec<T> codec, T value) {
        ByteSink sink = new ByteSink();
        sink.encode(codec, value);
        return Arrays.copyOf(sink.array(), sink.length());
    }

    public static <T> T decode(Codec<T> codec, byte[] bytes) {
        return source(bytes).decode(codec);
    }

    /** Puts the bytes among others, as they are in a block, so that a read outside them would succeed. */
    public static ByteSource source(byte[] bytes) {
        byte[] block = new byte[MARGIN + bytes.length + MARGIN];
        Arrays.fill(block, (byte) 1);
        System.arraycopy(bytes, 0, block, MARGIN, bytes.length);
        return new ByteSource().wrap(block, MARGIN, bytes.length);
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    public static <T> int compare(Codec<T> codec, T left, T right) {
        return compare(codec.comparator(), encode(codec, left), encode(codec, right));
    }

    public static int compare(RawComparator order, byte[] left, byte[] right) {
        return Integer.signum(order.compare(new UnsafeBuffer(left), new UnsafeBuffer(right)));
    }
}
