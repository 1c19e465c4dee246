package io.ringsort.buffer.internal;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads spill files through one small mapping that slides along, because mapped pages count as resident memory. It is
 * synchronized so that no misuse of a cursor can unmap under a reader, which would kill the JVM.
 */
final class FileWindow {
    private final RunStore store;
    private final int size;
    private @Nullable SpillFile mappedFile;
    private @Nullable ByteBuffer mapped;
    private long mappedFrom;

    FileWindow(RunStore store, int size) {
        this.store = store;
        this.size = size;
    }

    /** Copies {@code length} bytes from {@code position} to the start of {@code target}. */
    synchronized void read(SpillFile file, long position, byte[] target, int length) {
        if (length > file.length() - position) {
            throw file.damaged(position, "a block runs past the end", null);
        }
        for (int done = 0; done < length; ) {
            ByteBuffer window = windowAt(file, position + done);
            int index = (int) (position + done - mappedFrom);
            int count = Math.min(length - done, window.limit() - index);
            try {
                window.get(index, target, done, count);
                raisePendingFault();
            } catch (InternalError e) { // how the JVM reports a page that was cut off or cannot be read
                throw file.damaged(position + done, "it can no longer be read", e);
            }
            done += count;
        }
    }

    /**
     * HotSpot skips a copy that faults, and throws only when the thread next enters the VM, which could be in the middle
     * of a clean-up. It always enters it to make an array of arrays.
     */
    private static Object raisePendingFault() {
        return new byte[0][0];
    }

    private ByteBuffer windowAt(SpillFile file, long position) {
        if (mapped != null && mappedFile == file && position >= mappedFrom && position < mappedFrom + mapped.limit()) {
            return mapped;
        }
        unmap();
        try {
            mapped = store.storage().map(file.path(), position, (int) Math.min(size, file.length() - position));
        } catch (EOFException e) {
            throw file.damaged(position, String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw store.failure("read", file.path(), e, false);
        }
        mappedFile = file;
        mappedFrom = position;
        return mapped;
    }

    synchronized void unmap() {
        ByteBuffer window = mapped;
        mapped = null;
        if (window != null) {
            store.storage().unmap(window);
        }
    }
}
