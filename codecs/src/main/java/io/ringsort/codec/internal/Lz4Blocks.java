package io.ringsort.codec.internal;

import java.lang.System.Logger.Level;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** LZ4 on single blocks. It uses only calls that lz4-java has had since 1.7, because a host may bring its own. */
public final class Lz4Blocks {
    private static final LZ4Factory LZ4 = load();

    /** A stored byte stands for at most this many raw ones. */
    private static final long MAX_RATIO = 255;

    private Lz4Blocks() {}

    /** Not {@code fastestInstance}, which never tries the native library from a child class loader. */
    private static LZ4Factory load() {
        if (!mayLoadNativeCode()) {
            return LZ4Factory.safeInstance();
        }
        try {
            return LZ4Factory.nativeInstance();
        } catch (RuntimeException | Error e) { // it must unpack a library into the temp directory, and link it
            System.getLogger(Lz4Blocks.class.getName())
                    .log(Level.DEBUG, "no native LZ4; using the Java one, which is several times slower", e);
            return LZ4Factory.safeInstance();
        }
    }

    /** From JDK 24 on, the JVM warns about a native library in a module that has not been granted native access. */
    private static boolean mayLoadNativeCode() {
        try {
            return Runtime.version().feature() < 24
                    || (boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(LZ4Factory.class.getModule());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this JVM lacks Module.isNativeAccessEnabled", e);
        }
    }

    /** Appends the compressed form of a range to {@code out}. */
    public static void compress(byte[] raw, int offset, int length, ByteSink out) {
        int room = LZ4.fastCompressor().maxCompressedLength(length);
        byte[] target = out.reserve(room);
        out.setLength(out.length() + LZ4.fastCompressor().compress(raw, offset, length, target, out.length(), room));
    }

    /**
     * Appends the {@code rawLength} bytes that a range decompresses to. Most damage goes unnoticed here, so verify a
     * checksum first.
     *
     * @return false if the range is not LZ4 of exactly that length
     */
    public static boolean decompress(byte[] stored, int offset, int length, int rawLength, ByteSink out) {
        if (rawLength < 0 || rawLength > MAX_RATIO * length) {
            return false;
        }
        byte[] target = out.reserve(rawLength);
        try {
            if (LZ4.safeDecompressor().decompress(stored, offset, length, target, out.length(), rawLength)
                    != rawLength) {
                return false;
            }
        } catch (LZ4Exception e) {
            return false;
        }
        out.setLength(out.length() + rawLength);
        return true;
    }
}
