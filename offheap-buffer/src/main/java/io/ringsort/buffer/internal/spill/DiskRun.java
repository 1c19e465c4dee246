package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.internal.record.Block;
import io.ringsort.buffer.internal.record.BlockSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A run in spill files that continue one another, so that several threads can write it at once.
 *
 * <pre>
 * a position   | offset of a block, as if the files were one: 48 | number of a record in it: 16 |
 * </pre>
 */
public final class DiskRun implements Run {
    private static final int RECORD_BITS = 16;

    private final RunStore store;
    private final int passes;
    private final List<SpillFile> files;

    /** Where each file starts, and the last one ends. */
    private final long[] starts;

    private final long records;
    private final long bytes;
    private final int largestBlock;
    private final AtomicInteger discarded = new AtomicInteger();

    /** @param parts in order; null where a part turned out to be empty */
    public DiskRun(RunStore store, int passes, @Nullable SpillFile... parts) {
        this.store = store;
        this.passes = passes;
        files = new ArrayList<>();
        starts = new long[parts.length + 1];
        long recordSum = 0;
        long byteSum = 0;
        int largest = 0;
        for (SpillFile file : parts) {
            if (file != null) {
                starts[files.size() + 1] = starts[files.size()] + file.length();
                files.add(file);
                recordSum += file.records();
                byteSum += file.rawBytes();
                largest = Math.max(largest, file.largestBlock());
            }
        }
        records = recordSum;
        bytes = byteSum;
        largestBlock = largest;
    }

    static long positionOf(long offset) {
        return offset << RECORD_BITS;
    }

    private static long offsetIn(long position) {
        return position >>> RECORD_BITS;
    }

    private static int recordIn(long position) {
        return (int) position & ((1 << RECORD_BITS) - 1);
    }

    @Override
    public long records() {
        return records;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public int largestBlock() {
        return largestBlock;
    }

    @Override
    public int passes() {
        return passes;
    }

    @Override
    public int files() {
        return files.size();
    }

    @Override
    public long end() {
        return positionOf(starts[files.size()]);
    }

    private int fileAt(long position) {
        int found = Arrays.binarySearch(starts, 0, files.size() + 1, offsetIn(position));
        return found >= 0 ? found : -found - 2;
    }

    @Override
    public long startOf(int partition, BlockReader blocks) {
        int index = 0;
        while (index < files.size() && files.get(index).lastPartition() < partition) {
            index++;
        }
        if (index == files.size() || files.get(index).firstPartition() >= partition) {
            return positionOf(starts[index]);
        }
        SpillFile file = files.get(index);
        Windows.Cursor window = blocks.windows().newCursor();
        long offset = file.offsetBefore(partition);
        while (blocks.codec().readHeader(window, file, offset) < partition) {
            offset += blocks.codec().storedBytes();
        }
        return positionOf(starts[index] + offset);
    }

    @Override
    public Reader read(long from, long to, BlockReader blocks) {
        return new Records(from, to, blocks);
    }

    @Override
    public BlockSource fences(long from, BlockReader blocks) {
        return new FencePages(from, blocks);
    }

    @Override
    public void discardBefore(long position, Windows windows) {
        int end = fileAt(position);
        for (int next; (next = discarded.getAndUpdate(done -> done < end ? done + 1 : done)) < end; ) {
            windows.unmap(files.get(next));
            store.delete(files.get(next));
        }
    }

    private final class Records implements Reader {
        private final long to;
        private final BlockCodec codec;
        private final Windows.Cursor window;
        private int index;
        private long position;
        private long next;

        Records(long from, long to, BlockReader blocks) {
            this.to = to;
            codec = blocks.codec();
            window = blocks.windows().newCursor();
            index = fileAt(from);
            next = from;
        }

        /** Pages of fences are read and dropped, so that damage to them is noticed whether or not a merge is cut. */
        @Override
        public boolean fill(Block block) {
            while (next < to) {
                position = next;
                long offset = offsetIn(position);
                if (offset == starts[index + 1]) {
                    index++;
                }
                SpillFile file = files.get(index);
                codec.readHeader(window, file, offset - starts[index]);
                codec.readRecords(window, file, offset - starts[index], block);
                next = positionOf(offset + codec.storedBytes());
                if (block.records() > 0) {
                    if (recordIn(position) > 0 || next > to) {
                        block.keep(recordIn(position), next > to ? recordIn(to) : block.records());
                    }
                    return true;
                }
            }
            return false;
        }

        @Override
        public long position() {
            return position;
        }
    }

    private final class FencePages implements BlockSource {
        private final BlockCodec codec;
        private final Windows.Cursor window;
        private int index;
        private int page;

        FencePages(long from, BlockReader blocks) {
            codec = blocks.codec();
            window = blocks.windows().newCursor();
            index = fileAt(from);
            page = index < files.size() ? files.get(index).fencePageAfter(offsetIn(from) - starts[index]) : 0;
        }

        @Override
        public boolean fill(Block block) {
            for (; index < files.size(); index++, page = 0) {
                SpillFile file = files.get(index);
                if (page < file.fencePages()) {
                    long offset = file.fencePage(page++);
                    codec.readHeader(window, file, offset);
                    codec.readRecords(window, file, offset, block);
                    Fences.shift(block, positionOf(starts[index]));
                    return true;
                }
            }
            return false;
        }
    }
}
