package io.ringsort.mapreduce.internal.input;

import io.ringsort.mapreduce.internal.input.MemberInput.StoredBytes;
import java.io.IOException;
import java.util.zip.CRC32;
import java.util.zip.ZipException;

/**
 * The header and trailer of a gzip member (RFC 1952). Numbers are little-endian, and flags say which options are there.
 *
 * <pre>
 * header  | 1f 8b | method: 1 | flags: 1 | time, level, system: 6 | [length: 2, extra] [name 0] [comment 0] [CRC: 2] |
 * trailer | CRC of the contents: 4 | their length, modulo 2^32: 4 |
 * </pre>
 */
final class GzipFraming implements MemberInput.Framing {
    private static final int DEFLATE_METHOD = 8;
    private static final int UNUSED_BYTES = 6;

    private static final int HAS_CRC = 0x02;
    private static final int HAS_EXTRA = 0x04;
    private static final int HAS_NAME = 0x08;
    private static final int HAS_COMMENT = 0x10;
    private static final int RESERVED_FLAGS = 0xe0;

    private final CRC32 contentCrc = new CRC32();
    private int contentBytes;

    @Override
    public void readHeader(StoredBytes stored) throws IOException {
        CRC32 headerCrc = new CRC32();
        StoredBytes in = () -> {
            int next = stored.next();
            headerCrc.update(next);
            return next;
        };
        check(in.next() == 0x1f && in.next() == 0x8b, "it is not in gzip format");
        check(in.next() == DEFLATE_METHOD, "its compression method is unknown");
        int flags = in.next();
        check((flags & RESERVED_FLAGS) == 0, "its header has unknown flags");
        skip(in, UNUSED_BYTES);
        if ((flags & HAS_EXTRA) != 0) {
            skip(in, readShort(in));
        }
        if ((flags & HAS_NAME) != 0) {
            skipString(in);
        }
        if ((flags & HAS_COMMENT) != 0) {
            skipString(in);
        }
        if ((flags & HAS_CRC) != 0) {
            check(readShort(stored) == (headerCrc.getValue() & 0xffff), "its header's checksum is wrong");
        }
        contentCrc.reset();
        contentBytes = 0;
    }

    @Override
    public void inflated(byte[] bytes, int offset, int length) {
        contentCrc.update(bytes, offset, length);
        contentBytes += length;
    }

    @Override
    public void readTrailer(StoredBytes in) throws IOException {
        check(readInt(in) == (int) contentCrc.getValue(), "its checksum is wrong");
        check(readInt(in) == contentBytes, "its length is wrong");
    }

    private static void skip(StoredBytes in, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            in.next();
        }
    }

    private static void skipString(StoredBytes in) throws IOException {
        int next;
        do {
            next = in.next();
        } while (next != 0);
    }

    private static int readShort(StoredBytes in) throws IOException {
        return in.next() | in.next() << Byte.SIZE;
    }

    private static int readInt(StoredBytes in) throws IOException {
        return readShort(in) | readShort(in) << Short.SIZE;
    }

    private static void check(boolean condition, String otherwise) throws ZipException {
        if (!condition) {
            throw new ZipException(otherwise);
        }
    }
}
