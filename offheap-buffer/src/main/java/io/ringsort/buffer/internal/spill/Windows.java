package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.internal.task.WorkerPool;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The mapped parts of spill files, shared by all threads that read near one another. Mapped pages count as resident
 * memory, so the windows have a budget, and the one that was used longest ago makes way.
 *
 * <p>A window is pinned for the length of one copy and never unmapped while it is, since that would kill the JVM.
 */
public final class Windows implements AutoCloseable {
    private static final int MAX_WINDOW_BYTES = 4 << 20;
    private static final int MIN_WINDOW_BYTES = 16 << 10;

    /** Under this budget the windows are so small that mapping costs more than copying them to the heap. */
    private static final int MIN_MAPPING_BUDGET = 4 << 20;

    /** How many windows are mapped between two looks at whether they are too large for the number of readers. */
    private static final int MAPS_PER_REVIEW = 64;

    private static final class Window {
        private static final int UNMAPPED = -1;

        final SpillFile file;
        final long from;
        final int length;
        final AtomicInteger pins = new AtomicInteger(1);

        @Nullable
        ByteBuffer mapped;

        /** The value of {@link #maps} at its last use. A stale one only costs a mapping. */
        long usedAt;

        Window(SpillFile file, long from, int length) {
            this.file = file;
            this.from = from;
            this.length = length;
        }

        boolean covers(SpillFile other, long position) {
            return file == other && position >= from && position < from + length;
        }

        boolean tryPin() {
            for (int seen; (seen = pins.get()) != UNMAPPED; ) {
                if (pins.compareAndSet(seen, seen + 1)) {
                    return true;
                }
            }
            return false;
        }

        boolean tryRetire() {
            return pins.compareAndSet(0, UNMAPPED) || pins.get() == UNMAPPED;
        }
    }

    private final RunStore store;
    private final WorkerPool workers;
    private final long budget;

    // Guarded by this.
    private final ArrayList<Window> windows = new ArrayList<>();
    private long mappedBytes;
    private int windowBytes = MAX_WINDOW_BYTES;
    private int remapped;

    /** Written under the monitor. */
    private volatile long maps;

    public Windows(RunStore store, WorkerPool workers, long budget) {
        this.store = store;
        this.workers = workers;
        this.budget = budget;
    }

    /** Sizes the windows so that {@code places} can be read at once, each as it crosses into its next window. */
    public synchronized void expect(int places) {
        long share = Long.highestOneBit(budget / (2L * Math.max(1, places)));
        windowBytes = (int) Math.max(MIN_WINDOW_BYTES, Math.min(share, MAX_WINDOW_BYTES));
    }

    Cursor newCursor() {
        return new Cursor();
    }

    /** Remembers its last window, so that most reads take no lock. It belongs to one thread at a time. */
    final class Cursor {
        private @Nullable Window last;

        /** Copies {@code length} bytes from {@code position} to the start of {@code target}. */
        void read(SpillFile file, long position, byte[] target, int length) {
            if (length > file.length() - position) {
                throw file.damaged(position, "a block runs past the end", null);
            }
            for (int done = 0; done < length; ) {
                done += copy(pin(file, position + done), position + done, target, done, length - done);
            }
        }

        private Window pin(SpillFile file, long position) {
            Window window = last;
            boolean covers = window != null && window.covers(file, position);
            if (window == null || !covers || !window.tryPin()) {
                window = findOrMap(file, position, covers);
                last = window;
            }
            return window;
        }
    }

    private int copy(Window pinned, long position, byte[] target, int to, int wanted) {
        try {
            int index = (int) (position - pinned.from);
            int count = Math.min(wanted, pinned.length - index);
            pinned.usedAt = maps;
            Objects.requireNonNull(pinned.mapped).get(index, target, to, count);
            raisePendingFault();
            return count;
        } catch (InternalError e) { // how the JVM reports a page that was cut off or cannot be read
            throw pinned.file.damaged(position, "it can no longer be read", e);
        } finally {
            pinned.pins.decrementAndGet();
        }
    }

    /**
     * HotSpot skips a copy that faults, and throws only when the thread next enters the VM, which could be in the middle
     * of a clean-up. It always enters it to make an array of arrays.
     */
    private static Object raisePendingFault() {
        return new byte[0][0];
    }

    /** @param again whether the caller's window was taken away while it still needed it */
    private synchronized Window findOrMap(SpillFile file, long position, boolean again) {
        for (Window window : windows) {
            if (window.covers(file, position) && window.tryPin()) {
                return window;
            }
        }
        review(again);
        long from = position & -(long) windowBytes;
        Window window = new Window(file, from, (int) Math.min(windowBytes, file.length() - from));
        makeRoom(window.length);
        windows.ensureCapacity(windows.size() + 1); // so that a full heap cannot lose the mapping
        try {
            window.mapped = budget < MIN_MAPPING_BUDGET
                    ? store.storage().read(file.path(), from, window.length)
                    : workers.uninterruptibly(() -> store.storage().map(file.path(), from, window.length));
        } catch (EOFException e) {
            throw file.damaged(position, String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw store.failure("read", file.path(), e, false);
        }
        windows.add(window);
        mappedBytes += window.length;
        return window;
    }

    /** More readers than were expected take one another's windows, until those are small enough for all to have one. */
    private void review(boolean again) {
        remapped += again ? 1 : 0;
        long count = maps + 1;
        maps = count;
        if (count % MAPS_PER_REVIEW == 0) {
            if (remapped > MAPS_PER_REVIEW / 2) {
                windowBytes = Math.max(MIN_WINDOW_BYTES, windowBytes / 2);
            }
            remapped = 0;
        }
    }

    private void makeRoom(int length) {
        while (mappedBytes + length > budget) {
            int oldest = -1;
            for (int i = 0; i < windows.size(); i++) {
                Window window = windows.get(i);
                if (window.pins.get() <= 0 && (oldest < 0 || window.usedAt < windows.get(oldest).usedAt)) {
                    oldest = i;
                }
            }
            if (oldest < 0) {
                return;
            }
            tryUnmap(oldest);
        }
    }

    private void tryUnmap(int index) {
        Window window = windows.get(index);
        if (window.tryRetire()) {
            if (budget >= MIN_MAPPING_BUDGET) {
                store.storage().unmap(Objects.requireNonNull(window.mapped));
            }
            window.mapped = null;
            windows.remove(index);
            mappedBytes -= window.length;
        }
    }

    /** Unmaps a file that is about to be deleted, or its space would stay taken. */
    synchronized void unmap(SpillFile file) {
        for (int i = windows.size() - 1; i >= 0; i--) {
            if (windows.get(i).file == file) {
                tryUnmap(i);
            }
        }
    }

    /** Unmaps every window that no thread is copying from, without allocating. Reading may go on afterwards. */
    @Override
    public synchronized void close() {
        for (int i = windows.size() - 1; i >= 0; i--) {
            tryUnmap(i);
        }
    }
}
