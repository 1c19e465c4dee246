package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.CorruptionException;
import io.ringsort.buffer.internal.record.Block;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one spill file. It has no trailer: its length, where its pages of fences are and a sparse list of the
 * places where partitions start stay here, where a disk cannot damage them.
 * The writer fills this in before any reader sees it.
 */
public final class SpillFile {
    /** For a whole run. */
    private static final int CHECKPOINTS = 64;

    private static final long MAX_CHECKPOINT_DISTANCE = 16 << 20;

    private final long id;
    private final Path path;
    private final long checkpointDistance;

    /** Pairs of an offset at which a partition starts and the partition before it, ascending. */
    private long[] checkpoints = {0, -1};

    private int checkpointsLength = 2;
    private long[] fencePages = {};
    private int fencePageCount;
    private long length;
    private long records;
    private long rawBytes;
    private int largestBlock;
    private int firstPartition;
    private int lastPartition;

    SpillFile(long id, Path path, long runBytes) {
        this.id = id;
        this.path = path;
        checkpointDistance = Math.max(Block.TARGET_BYTES, Math.min(runBytes / CHECKPOINTS, MAX_CHECKPOINT_DISTANCE));
    }

    /** Notes a block that goes at the end of the file. */
    void addBlock(int partition, int recordCount, int rawLength, int bytesOnDisk) {
        if (recordCount == 0) {
            if (fencePageCount == fencePages.length) {
                fencePages = Arrays.copyOf(fencePages, 2 * fencePageCount + 2);
            }
            fencePages[fencePageCount++] = length;
        } else if (length == 0) {
            firstPartition = partition;
        } else if (partition != lastPartition && length - checkpoints[checkpointsLength - 2] >= checkpointDistance) {
            if (checkpointsLength == checkpoints.length) {
                checkpoints = Arrays.copyOf(checkpoints, 2 * checkpointsLength);
            }
            checkpoints[checkpointsLength++] = length;
            checkpoints[checkpointsLength++] = lastPartition;
        }
        lastPartition = partition;
        length += bytesOnDisk;
        records += recordCount;
        rawBytes += recordCount == 0 ? 0 : rawLength;
        largestBlock = Math.max(largestBlock, rawLength);
    }

    int firstPartition() {
        return firstPartition;
    }

    int lastPartition() {
        return lastPartition;
    }

    int fencePages() {
        return fencePageCount;
    }

    long fencePage(int number) {
        return fencePages[number];
    }

    /** Returns the number of the first page that can hold the fence of a block at or after {@code offset}. */
    int fencePageAfter(long offset) {
        int found = Arrays.binarySearch(fencePages, 0, fencePageCount, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    long records() {
        return records;
    }

    /** Returns the offset of a block that is not after the first one of {@code partition}, nor far before it. */
    long offsetBefore(int partition) {
        int at = 0;
        while (at + 2 < checkpointsLength && checkpoints[at + 3] < partition) {
            at += 2;
        }
        return checkpoints[at];
    }

    CorruptionException damaged(long offset, String how, @Nullable Throwable cause) {
        return new CorruptionException("the spill file " + path + " is damaged at byte " + offset + ": " + how, cause);
    }

    long id() {
        return id;
    }

    Path path() {
        return path;
    }

    long length() {
        return length;
    }

    long rawBytes() {
        return rawBytes;
    }

    int largestBlock() {
        return largestBlock;
    }
}
