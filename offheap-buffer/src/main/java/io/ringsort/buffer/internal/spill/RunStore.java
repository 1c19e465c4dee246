package io.ringsort.buffer.internal.spill;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.RingsortException;
import io.ringsort.buffer.StorageException;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.buffer.internal.files.Storage;
import io.ringsort.buffer.internal.stats.Meter;
import io.ringsort.buffer.internal.support.Cleanup;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Owns an engine's spill files from before they exist, so that closing it deletes half-written ones too. */
public final class RunStore implements AutoCloseable {
    private static final int KEY_BYTES = 32;

    private final Storage storage;
    private final Meter meter;
    private final boolean compress;
    private final @Nullable SecretKey key;
    private final Set<SpillFile> live = ConcurrentHashMap.newKeySet();
    private final AtomicLong ids = new AtomicLong();
    private boolean storageClosed;

    public RunStore(Storage storage, Settings settings, Meter meter) {
        this.storage = storage;
        this.meter = meter;
        compress = settings.compress();
        key = settings.encrypt() ? newKey() : null;
    }

    private static SecretKey newKey() {
        byte[] bytes = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(bytes);
        return new SecretKeySpec(bytes, "AES");
    }

    Storage storage() {
        return storage;
    }

    public Meter meter() {
        return meter;
    }

    public BlockCodec newCodec() {
        return new BlockCodec(compress, key);
    }

    SpillFile newFile(long expectedBytes, long runBytes) {
        try {
            SpillFile file = new SpillFile(ids.getAndIncrement(), storage.newPath(expectedBytes), runBytes);
            live.add(file);
            return file;
        } catch (IOException e) {
            throw failure("cannot create a spill file", e, true);
        }
    }

    void delete(SpillFile file) {
        try {
            storage.delete(file.path());
        } catch (IOException e) {
            throw failure("delete", file.path(), e, false);
        }
        if (live.remove(file)) {
            meter.diskBytes.add(-file.length());
        }
    }

    /** @param needsSpace whether another directory might help */
    RingsortException failure(String verb, Path file, IOException cause, boolean needsSpace) {
        return failure("cannot " + verb + " the spill file " + file, cause, needsSpace);
    }

    private RingsortException failure(String what, IOException cause, boolean needsSpace) {
        if (Thread.currentThread().isInterrupted()) { // an interrupt closes the channel in use
            return new CancelledException("the sort was interrupted", cause);
        }
        boolean onlyNamesFile = cause instanceof FileSystemException e && e.getReason() == null;
        String reason = onlyNamesFile || cause.getMessage() == null ? cause.toString() : cause.getMessage();
        String hint = needsSpace ? "; " + storage.directorySetting() + " chooses the directory" : "";
        return new StorageException(what + ": " + reason + hint, cause);
    }

    /** Deletes every file. What it cannot delete is tried again by the next call. */
    @Override
    public synchronized void close() {
        Cleanup cleanup = new Cleanup();
        cleanup.add(this::closeStorage);
        for (SpillFile file : live) {
            cleanup.add(() -> delete(file));
        }
        cleanup.close();
    }

    private void closeStorage() {
        try {
            if (!storageClosed) {
                storage.close();
                storageClosed = true;
            }
        } catch (IOException e) {
            throw failure("cannot delete the spill directory", e, false);
        }
    }
}
