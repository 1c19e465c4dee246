package io.ringsort.internal.file;

import io.ringsort.buffer.CorruptionException;
import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import io.ringsort.buffer.internal.record.RecordScanner;
import io.ringsort.buffer.internal.record.RecordView;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
import io.ringsort.codec.internal.Lz4Blocks;
import io.ringsort.codec.internal.schema.Migration;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A record file whose two ends have been checked. */
public final class StoredFile<K, V> {
    private static final int READ_BYTES = 64 << 10;

    private final FileBytes file;
    private final long size;
    private final long firstBlock;
    private final long trailerOffset;
    private final long records;
    private final int headersCrc;
    private final Contents<K, V> contents;

    public StoredFile(FileBytes file, Contents<K, V> expected) {
        this.file = file;
        size = file.size();
        trailerOffset = size - Section.HEADER_BYTES - Section.TRAILER_BYTES;
        if (size < Long.BYTES || new Reader(0).readLong() != Section.MAGIC) {
            throw new CorruptionException(file + " is not a record file", null);
        }
        Reader start = new Reader(Long.BYTES);
        int version = start.readInt();
        if (version != Section.VERSION) {
            throw new CorruptionException(
                    file + " has version " + version + " of the format, and this release reads " + Section.VERSION,
                    null);
        }
        ByteSink description = new ByteSink();
        start.readSection(Section.DESCRIPTION, description);
        firstBlock = start.offset;
        ByteSink trailer = new ByteSink();
        new Reader(Math.max(0, trailerOffset)).readSection(Section.TRAILER, trailer);
        records = Bytes.getLong(trailer.array(), 0);
        headersCrc = Bytes.getInt(trailer.array(), Long.BYTES);
        String stored = new String(description.array(), 0, description.length(), StandardCharsets.UTF_8);
        try {
            contents = expected.reading(stored);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    file + " cannot be read: " + e.getMessage() + ". It holds " + stored + "; the reader has "
                            + expected.text(),
                    e);
        }
    }

    /** If the reader's type has lost a constant or a class, reads all records now, and refuses the file if one of them holds it. */
    public void checkRecords() {
        if (Migration.isPartial(contents.keys()) || Migration.isPartial(contents.values())) {
            ByteSource in = new ByteSource();
            RecordScanner all = new RecordScanner(blocks());
            try {
                for (all.enter(0); all.next(); ) {
                    key(all, in);
                    value(all, in);
                }
            } catch (CodecException e) {
                throw new IllegalArgumentException(file + " cannot be read: " + e.getMessage(), e);
            }
        }
    }

    public K key(RecordView record, ByteSource in) {
        return in.decode(contents.keys(), record.array(), record.keyOffset(), record.keyLength());
    }

    public V value(RecordView record, ByteSource in) {
        return in.decode(contents.values(), record.array(), record.valueOffset(), record.valueLength());
    }

    public long records() {
        return records;
    }

    /** Returns the blocks, from the first. It ends only if they are all that the trailer counts. */
    public BlockSource blocks() {
        Reader in = new Reader(Section.SIGNATURE_BYTES);
        return new BlockSource() {
            private long seen;
            private @Nullable RuntimeException failure;

            @Override
            public boolean fill(Block block) {
                if (failure != null) {
                    throw failure;
                }
                try {
                    return read(block);
                } catch (RuntimeException e) {
                    failure = e;
                    throw e;
                }
            }

            private boolean read(Block block) {
                if (in.offset == Section.SIGNATURE_BYTES) {
                    in.readSection(Section.DESCRIPTION, new ByteSink());
                }
                if (in.offset >= trailerOffset) {
                    if (in.offset > trailerOffset || seen != records || (int) in.headers.getValue() != headersCrc) {
                        throw damaged(in.offset, "its blocks are not those that its trailer counts");
                    }
                    return false;
                }
                block.reset(0);
                block.addRecords(in.readSection(Section.BLOCK, block.bytes()).records());
                seen += block.records();
                return true;
            }
        };
    }

    /**
     * Returns the blocks that start in {@code [from, to)}. It also checks the header after its last, which the next range would
     * otherwise pass over if it were damaged.
     */
    public BlockSource blocks(long from, long to) {
        Reader in = new Reader(from <= firstBlock ? firstBlock : findBlock(from, to));
        boolean[] begun = {from <= firstBlock};
        return block -> {
            if (in.offset >= Math.min(to, trailerOffset)) {
                if (begun[0] && in.offset != trailerOffset) {
                    in.readHeader(Section.BLOCK);
                }
                begun[0] = false;
                return false;
            }
            begun[0] = true;
            block.reset(0);
            block.addRecords(in.readSection(Section.BLOCK, block.bytes()).records());
            return true;
        };
    }

    /** Returns the offset of the first block in {@code [from, to)}, or {@code to}. */
    private long findBlock(long from, long to) {
        Reader in = new Reader(from);
        int kind = 0;
        for (long last = Math.min(to, trailerOffset) + Integer.BYTES - 1; in.offset < last; ) {
            kind = kind << Byte.SIZE | (in.readByte() & 0xff);
            long start = in.offset - Integer.BYTES;
            if (kind == Section.BLOCK
                    && Section.parse(
                                    new Reader(start).read(new byte[Section.HEADER_BYTES], Section.HEADER_BYTES), start)
                            != null) {
                return start;
            }
        }
        return to;
    }

    private CorruptionException damaged(long offset, String reason) {
        return new CorruptionException(
                "the record file " + file + " is damaged at byte " + offset + ": " + reason, null);
    }

    private final class Reader {
        private final ByteBuffer buffer =
                ByteBuffer.allocate((int) Math.min(READ_BYTES, size)).limit(0);
        private final CRC32C headers = new CRC32C();
        private final ByteSink compressed = new ByteSink(0);
        private long offset;

        Reader(long offset) {
            this.offset = offset;
        }

        long readLong() {
            return Bytes.getLong(read(new byte[Long.BYTES], Long.BYTES), 0);
        }

        int readInt() {
            return Bytes.getInt(read(new byte[Integer.BYTES], Integer.BYTES), 0);
        }

        byte readByte() {
            if (!buffer.hasRemaining()) {
                refill();
            }
            offset++;
            return buffer.get();
        }

        Section readHeader(int kind) {
            long start = offset;
            byte[] header = read(new byte[Section.HEADER_BYTES], Section.HEADER_BYTES);
            Section section = Section.parse(header, start);
            if (section == null || section.kind() != kind || section.storedLength() > size - offset) {
                throw damaged(
                        start,
                        kind == Section.TRAILER
                                ? "it does not end in a trailer, and may have been cut"
                                : "a header fails its checksum");
            }
            headers.update(header);
            return section;
        }

        /** Verifies the next section, and puts its payload in {@code out}, which is empty. */
        Section readSection(int kind, ByteSink out) {
            long start = offset;
            Section section = readHeader(kind);
            int length = section.storedLength();
            boolean raw = length == section.rawLength();
            compressed.clear(2 * Block.TARGET_BYTES);
            byte[] stored = read((raw ? out : compressed).reserve(length), length);
            if (Section.checksum(stored, length) != section.payloadCrc()) {
                throw damaged(start, "a block fails its checksum");
            }
            if (raw) {
                out.setLength(length);
            } else if (!Lz4Blocks.decompress(stored, 0, length, section.rawLength(), out)) {
                throw damaged(start, "a block does not decompress");
            }
            return section;
        }

        private byte[] read(byte[] target, int length) {
            for (int done = 0, count; done < length; done += count, offset += count) {
                if (!buffer.hasRemaining()) {
                    refill();
                }
                count = Math.min(length - done, buffer.remaining());
                buffer.get(target, done, count);
            }
            return target;
        }

        private void refill() {
            if (!file.read(offset, buffer.clear())) {
                throw damaged(offset, "it has been cut");
            }
            buffer.flip();
        }
    }
}
