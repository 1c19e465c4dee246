package io.ringsort.codec.internal;

/**
 * Rewrites a byte string so that no result is a prefix of another, and their unsigned order stays. Several can then
 * follow each other in a sort key, and inverting one reverses its order. The result is never stored beyond one sort.
 *
 * <pre>
 * | the bytes, with 00 as 01 01 and 01 as 01 02 | 00 |
 * </pre>
 */
public final class PrefixFree {
    private static final int END = 0;
    private static final int ESCAPE = 1;

    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = ONES << 7;

    private PrefixFree() {}

    /** Escapes and ends the bytes of {@code out} from {@code start} on. */
    public static void terminate(ByteSink out, int start) {
        if (needsEscapes(out.array(), start, out.length())) {
            escape(out, start);
        }
        out.write(END);
    }

    /** Reads whole words, into the array's slack.  */
    private static boolean needsEscapes(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.getLittleEndianLong(bytes, at);
            long matches = (word - (ESCAPE + 1) * ONES) & ~word & HIGH_BITS;
            if (matches != 0) {
                return Long.numberOfTrailingZeros(matches) / Byte.SIZE < to - at;
            }
        }
        return false;
    }

    /** Moves each byte once, from the last to the first. */
    private static void escape(ByteSink out, int start) {
        int end = out.length();
        int escapes = 0;
        for (int at = start; at < end; at++) {
            escapes += isReserved(out.array()[at]) ? 1 : 0;
        }
        byte[] bytes = out.reserve(escapes);
        out.setLength(end + escapes);
        for (int at = end - 1; escapes > 0; at--) {
            if (isReserved(bytes[at])) {
                bytes[at + escapes--] = (byte) (bytes[at] + 1);
                bytes[at + escapes] = ESCAPE;
            } else {
                bytes[at + escapes] = bytes[at];
            }
        }
    }

    /** Reads the rest of a string that was terminated and not inverted, and appends its own bytes. */
    public static void restore(ByteSource in, ByteSink out) {
        for (int b; (b = in.readUnsignedByte()) != END; ) {
            out.write(b == ESCAPE ? in.readUnsignedByte() - 1 : b);
        }
    }

    private static boolean isReserved(byte b) {
        return b == END || b == ESCAPE;
    }

    /** Reverses the order of the bytes of {@code out} from {@code start} on, which must be prefix-free by some means. */
    public static void invert(ByteSink out, int start) {
        invertIf(1, out, start);
    }

    /** As {@link #invert} if {@code flag} is 1, and nothing if it is 0, without a branch. */
    public static void invertIf(int flag, ByteSink out, int start) {
        byte[] bytes = out.array();
        for (int at = start, end = out.length(); at < end; at += Long.BYTES) { // the last word ends in the slack
            Bytes.putLong(bytes, at, Bytes.getLong(bytes, at) ^ -flag);
        }
    }
}
