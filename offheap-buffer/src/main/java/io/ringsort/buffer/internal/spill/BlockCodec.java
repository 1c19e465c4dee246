package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.Lz4Blocks;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.util.zip.CRC32C;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a block, for one thread. A spill file is these, back to back:
 *
 * <pre>
 * | partition | records | raw length | stored length | payload CRC | header CRC | payload |
 * </pre>
 *
 * A block of no records is a page of {@link Fences}. Each field is a big-endian int.
 * The payload is the records, compressed if that makes them shorter, then encrypted.
 * Both checksums are CRC-32C. The header's also covers the file's id and the block's offset, so that a block which is
 * intact but in the wrong place is noticed, and no length is used before it has been verified.
 */
public final class BlockCodec {
    private static final int PARTITION = 0;
    private static final int RECORDS = 4;
    private static final int RAW_LENGTH = 8;
    private static final int STORED_LENGTH = 12;
    private static final int PAYLOAD_CRC = 16;
    private static final int HEADER_CRC = 20;

    static final int HEADER_BYTES = 24;

    /** The file's id and the block's offset follow the header in memory. They are also the cipher's first counter. */
    private static final int PLACE_BYTES = 16;

    private final boolean compress;
    private final @Nullable SecretKey key;
    private final byte[] header = new byte[HEADER_BYTES + PLACE_BYTES];
    private final CRC32C crc = new CRC32C();
    private final ByteSink stored = new ByteSink(0);
    private @Nullable Cipher cipher;

    BlockCodec(boolean compress, @Nullable SecretKey key) {
        this.compress = compress;
        this.key = key;
    }

    /** Writes records as the next block of {@code file}. */
    void write(SpillFile file, int partition, int records, byte[] raw, int offset, int length, OutputStream out)
            throws IOException {
        setPlace(file, file.length());
        byte[] payload = raw;
        int payloadOffset = offset;
        int payloadLength = length;
        stored.clear(2 * Block.TARGET_BYTES);
        if (compress) {
            Lz4Blocks.compress(raw, offset, length, stored);
            if (stored.length() < length) {
                payload = stored.array();
                payloadOffset = 0;
                payloadLength = stored.length();
            }
            stored.setLength(0);
        }
        if (key != null) {
            crypt(key, payload, payloadOffset, payloadLength, stored.reserve(payloadLength));
            payload = stored.array();
            payloadOffset = 0;
        }
        Bytes.putInt(header, PARTITION, partition);
        Bytes.putInt(header, RECORDS, records);
        Bytes.putInt(header, RAW_LENGTH, length);
        Bytes.putInt(header, STORED_LENGTH, payloadLength);
        Bytes.putInt(header, PAYLOAD_CRC, checksum(payload, payloadOffset, payloadLength));
        Bytes.putInt(header, HEADER_CRC, headerChecksum());
        file.addBlock(partition, records, length, HEADER_BYTES + payloadLength);
        out.write(header, 0, HEADER_BYTES);
        out.write(payload, payloadOffset, payloadLength);
    }

    /** Reads and verifies the header at {@code offset}, and returns its partition. */
    int readHeader(Windows.Cursor window, SpillFile file, long offset) {
        window.read(file, offset, header, HEADER_BYTES);
        setPlace(file, offset);
        if (Bytes.getInt(header, HEADER_CRC) != headerChecksum()) {
            throw file.damaged(offset, "a block's header fails its checksum", null);
        }
        int rawLength = Bytes.getInt(header, RAW_LENGTH);
        int length = Bytes.getInt(header, STORED_LENGTH);
        if (length <= 0 || length > rawLength || rawLength > file.largestBlock()) {
            throw file.damaged(offset, "a block claims a length that was never written", null);
        }
        return Bytes.getInt(header, PARTITION);
    }

    /** Returns the size in the file of the block whose header was read last. */
    int storedBytes() {
        return HEADER_BYTES + Bytes.getInt(header, STORED_LENGTH);
    }

    /** Reads and verifies the records of the block whose header was read last, from a copy and not the mapping. */
    void readRecords(Windows.Cursor window, SpillFile file, long offset, Block block) {
        int rawLength = Bytes.getInt(header, RAW_LENGTH);
        int length = Bytes.getInt(header, STORED_LENGTH);
        block.reset(Bytes.getInt(header, PARTITION));
        stored.clear(2 * Block.TARGET_BYTES);
        byte[] payload = (length < rawLength ? stored : block.bytes()).reserve(length);
        window.read(file, offset + HEADER_BYTES, payload, length);
        if (Bytes.getInt(header, PAYLOAD_CRC) != checksum(payload, 0, length)) {
            throw file.damaged(offset, "a block fails its checksum", null);
        }
        if (key != null) {
            crypt(key, payload, 0, length, payload);
        }
        if (length == rawLength) {
            block.bytes().setLength(length);
        } else if (!Lz4Blocks.decompress(payload, 0, length, rawLength, block.bytes())) {
            throw file.damaged(offset, "a block does not decompress", null);
        }
        block.addRecords(Bytes.getInt(header, RECORDS));
    }

    private void setPlace(SpillFile file, long offset) {
        Bytes.putLong(header, HEADER_BYTES, file.id());
        Bytes.putLong(header, HEADER_BYTES + Long.BYTES, offset);
    }

    private int headerChecksum() {
        crc.reset();
        crc.update(header, 0, HEADER_CRC);
        crc.update(header, HEADER_BYTES, PLACE_BYTES);
        return (int) crc.getValue();
    }

    private int checksum(byte[] bytes, int offset, int length) {
        crc.reset();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    /** AES-CTR, its own inverse. The counter rises once in 16 bytes and the offset with each, so none is used twice. */
    private void crypt(SecretKey secret, byte[] source, int offset, int length, byte[] target) {
        try {
            if (cipher == null) {
                cipher = Cipher.getInstance("AES/CTR/NoPadding");
            }
            cipher.init(Cipher.ENCRYPT_MODE, secret, new IvParameterSpec(header, HEADER_BYTES, PLACE_BYTES));
            cipher.doFinal(source, offset, length, target, 0);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM cannot encrypt spills with AES-CTR", e);
        }
    }
}
