package io.ringsort.mapreduce.internal.output;

import io.ringsort.buffer.internal.files.DirectoryLock;
import io.ringsort.buffer.internal.support.Cleanup;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.store.OutputMarks;
import io.ringsort.mapreduce.internal.store.StorePaths;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/** A job's staging directory on the local disk, marked as alive so that the next job there deletes it if this is killed. */
public final class StagingArea implements Closeable {
    private final OutputCommitter committer;
    private final DirectoryLock lock;

    public StagingArea(OutputCommitter committer) {
        this.committer = committer;
        lock = new DirectoryLock(Path.of(committer.staging()));
    }

    /** Takes the lock before the directory is created, and deletes the dead ones beside it. */
    public void claim() {
        String parent = StorePaths.parent(committer.staging());
        try {
            committer.createParent();
            lock.acquire();
        } catch (IOException e) {
            throw committer.cannotCreate(e);
        }
        DirectoryLock.sweep(Path.of(parent), OutputMarks.JOB_PREFIX, this::removeIfOurUsers);
    }

    /** Another user could swap a directory for a link while it is being deleted. */
    private boolean removeIfOurUsers(Path directory, Path lockFile) throws IOException {
        Optional<Path> own = lock.file();
        if (own.isEmpty()
                || !Files.getOwner(lockFile, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own.get()))) {
            return false;
        }
        FileStore.local().delete(directory.toString());
        return true;
    }

    /** Deletes what the committer could not. If that fails too, the lock file stays, for another job's sweep. */
    @Override
    public void close() throws IOException {
        if (lock.file().isPresent()) {
            try {
                FileStore.local().delete(committer.staging());
            } catch (IOException e) {
                Cleanup.after(e, lock::abandon);
                throw e;
            }
        }
        lock.close();
    }
}
