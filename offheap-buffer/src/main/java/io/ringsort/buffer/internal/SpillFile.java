package io.ringsort.buffer.internal;

import io.ringsort.buffer.CorruptionException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one spill file. It has no index or trailer: its length and a sparse list of the places where
 * partitions start stay here, where a disk cannot damage them. The writer fills this in before any reader sees it.
 */
final class SpillFile {
    private static final int CHECKPOINTS = 64;
    private static final long MAX_CHECKPOINT_DISTANCE = 16 << 20;

    private final long id;
    private final Path path;
    private final long checkpointDistance;

    /** Pairs of an offset at which a partition starts and the partition before it, ascending. */
    private long[] checkpoints = {0, -1};

    private int checkpointsLength = 2;
    private long length;
    private long rawBytes;
    private int largestBlock;
    private int firstPartition;
    private int lastPartition;

    SpillFile(long id, Path path, long expectedBytes) {
        this.id = id;
        this.path = path;
        checkpointDistance =
                Math.max(Block.TARGET_BYTES, Math.min(expectedBytes / CHECKPOINTS, MAX_CHECKPOINT_DISTANCE));
    }

    /** Notes a block that goes at the end of the file. */
    void addBlock(int partition, int rawLength, int bytesOnDisk) {
        if (length == 0) {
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
        rawBytes += rawLength;
        largestBlock = Math.max(largestBlock, rawLength);
    }

    boolean mayHold(int fromPartition, int toPartition) {
        return firstPartition < toPartition && lastPartition >= fromPartition;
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
