package io.ringsort.bench.data;

/** 64-bit hashes. A sum of them tells whether two outputs hold the same records, in whatever order. */
public final class Hashes {
    private static final long ODD = 0x9e3779b97f4a7c15L;

    private Hashes() {}

    /** Scrambles a number, one to one. */
    public static long mix(long value) {
        long mixed = (value + ODD) * ODD;
        mixed = (mixed ^ mixed >>> 32) * ODD;
        return mixed ^ mixed >>> 29;
    }

    public static long of(long seed, byte[] bytes, int offset, int length) {
        long hash = mix(seed) + length;
        int at = offset;
        int end = offset + length;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = mix(hash ^ FieldType.longAt(bytes, at));
        }
        long tail = 0;
        for (; at < end; at++) {
            tail = tail << 8 | (bytes[at] & 0xff);
        }
        return mix(hash ^ tail);
    }
}
