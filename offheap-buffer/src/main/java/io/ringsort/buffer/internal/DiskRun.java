package io.ringsort.buffer.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run in spill files that continue one another, so that several threads can write it at once. */
final class DiskRun extends Run {
    private final RunStore store;
    private final int passes;
    private final List<SpillFile> files;
    private final long bytes;
    private final int largestBlock;

    /** @param parts in order; null where a part turned out to be empty */
    DiskRun(RunStore store, int passes, @Nullable SpillFile... parts) {
        this.store = store;
        this.passes = passes;
        files = Arrays.stream(parts).filter(Objects::nonNull).toList();
        bytes = files.stream().mapToLong(SpillFile::rawBytes).sum();
        largestBlock = files.stream().mapToInt(SpillFile::largestBlock).max().orElse(0);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    int largestBlock() {
        return largestBlock;
    }

    @Override
    int passes() {
        return passes;
    }

    @Override
    int files() {
        return files.size();
    }

    @Override
    BlockSource open(int from, int to, BlockCodec codec, int windowBytes) {
        return new Reader(from, to, codec, new FileWindow(store, windowBytes));
    }

    @Override
    void delete() {
        files.forEach(store::delete);
    }

    private final class Reader implements BlockSource {
        private static final long UNPLACED = -1;

        private final int from;
        private final int to;
        private final BlockCodec codec;
        private final FileWindow window;
        private int fileIndex;
        private long offset = UNPLACED;

        Reader(int from, int to, BlockCodec codec, FileWindow window) {
            this.from = from;
            this.to = to;
            this.codec = codec;
            this.window = window;
        }

        @Override
        public boolean fill(Block block) {
            for (; fileIndex < files.size(); fileIndex++, offset = UNPLACED) {
                SpillFile file = files.get(fileIndex);
                if (file.mayHold(from, to) && fillFrom(file, block)) {
                    return true;
                }
            }
            close();
            return false;
        }

        private boolean fillFrom(SpillFile file, Block block) {
            if (offset == UNPLACED) {
                offset = file.offsetBefore(from);
            }
            while (offset < file.length()) {
                long start = offset;
                int partition = codec.readHeader(window, file, start);
                if (partition >= to) {
                    return false;
                }
                offset += codec.storedBytes();
                if (partition >= from) {
                    codec.readRecords(window, file, start, block);
                    return true;
                }
            }
            return false;
        }

        @Override
        public void close() {
            window.unmap();
        }
    }
}
