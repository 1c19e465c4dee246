package io.ringsort.internal.file;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One section of a record file. A file is its signature, a description, any number of blocks, and a trailer.
 *
 * <pre>
 * signature   | 89 R S F 0D 0A 1A 0A | version |
 * section     | kind | records | raw length | stored length | payload CRC | header CRC | payload |
 * </pre>
 *
 * Each field is a big-endian int. The payload is LZ4 if it is shorter than its raw length. The header's CRC-32C also covers
 * the section's offset, so a reader can find the blocks from any place on, even among records that hold such a file.
 */
record Section(int kind, int records, int rawLength, int storedLength, int payloadCrc) {
    static final long MAGIC = 0x89_52_53_46_0d_0a_1a_0aL;
    static final int VERSION = 1;
    static final int SIGNATURE_BYTES = Long.BYTES + Integer.BYTES;
    static final int HEADER_BYTES = 6 * Integer.BYTES;

    /** The codecs, as UTF-8. */
    static final int DESCRIPTION = 0x89_44_53_43;

    static final int BLOCK = 0x89_42_4c_4b;

    /** The number of records as a long, and the CRC-32C of all headers before it. */
    static final int TRAILER = 0x89_45_4e_44;

    static final int TRAILER_BYTES = Long.BYTES + Integer.BYTES;

    byte[] header(long offset) {
        ByteBuffer fields = ByteBuffer.allocate(HEADER_BYTES + Long.BYTES)
                .putInt(kind)
                .putInt(records)
                .putInt(rawLength)
                .putInt(storedLength)
                .putInt(payloadCrc)
                .putLong(offset);
        int crc = checksum(fields.array(), fields.position());
        return Arrays.copyOf(fields.putInt(HEADER_BYTES - Integer.BYTES, crc).array(), HEADER_BYTES);
    }

    /** Returns null unless {@code header} is intact, and was written at {@code offset}. */
    static @Nullable Section parse(byte[] header, long offset) {
        ByteBuffer fields = ByteBuffer.wrap(header);
        Section section =
                new Section(fields.getInt(), fields.getInt(), fields.getInt(), fields.getInt(), fields.getInt());
        boolean sane = section.storedLength >= 0 && section.storedLength <= section.rawLength;
        return sane && Arrays.equals(header, section.header(offset)) ? section : null;
    }

    static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
