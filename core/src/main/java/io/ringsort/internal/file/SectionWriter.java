package io.ringsort.internal.file;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.Lz4Blocks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/** Writes a record file to a stream. */
public final class SectionWriter {
    private final OutputStream out;
    private final boolean compress;
    private final ByteSink compressed = new ByteSink(0);
    private final CRC32C headers = new CRC32C();
    private long offset = Section.SIGNATURE_BYTES;
    private long records;

    public SectionWriter(OutputStream out, Contents<?, ?> contents, boolean compress) throws IOException {
        this.out = out;
        this.compress = compress;
        out.write(ByteBuffer.allocate(Section.SIGNATURE_BYTES)
                .putLong(Section.MAGIC)
                .putInt(Section.VERSION)
                .array());
        byte[] description = contents.text().getBytes(StandardCharsets.UTF_8);
        write(Section.DESCRIPTION, 0, description.length, description, description.length);
    }

    public void write(Block block) throws IOException {
        compressed.clear(2 * Block.TARGET_BYTES);
        if (compress) {
            Lz4Blocks.compress(block.array(), 0, block.length(), compressed);
        }
        ByteSink stored = compress && compressed.length() < block.length() ? compressed : block.bytes();
        write(Section.BLOCK, block.records(), block.length(), stored.array(), stored.length());
        records += block.records();
    }

    /** Writes the trailer, and flushes. */
    public void finish() throws IOException {
        byte[] trailer = ByteBuffer.allocate(Section.TRAILER_BYTES)
                .putLong(records)
                .putInt((int) headers.getValue())
                .array();
        write(Section.TRAILER, 0, trailer.length, trailer, trailer.length);
        out.flush();
    }

    private void write(int kind, int count, int rawLength, byte[] stored, int length) throws IOException {
        byte[] header = new Section(kind, count, rawLength, length, Section.checksum(stored, length)).header(offset);
        headers.update(header);
        out.write(header);
        out.write(stored, 0, length);
        offset += header.length + length;
    }
}
