package io.ringsort.mapreduce.internal.input;

import io.ringsort.internal.file.FileBytes;
import io.ringsort.mapreduce.FileStore;
import io.ringsort.mapreduce.internal.failure.FailureWording;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;

/** A file of a job's store. It keeps its stream for as long as the reads follow one another. */
public final class StoreBytes implements FileBytes, Closeable {
    private final FileStore store;
    private final String file;
    private final long size;
    private InputStream in = InputStream.nullInputStream();
    private long position = -1;

    public StoreBytes(FileStore store, String file) throws IOException {
        this.store = store;
        this.file = file;
        size = store.find(file).orElseThrow(() -> new NoSuchFileException(file)).length();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean read(long offset, ByteBuffer buffer) {
        if (offset >= size) {
            return false;
        }
        try {
            if (offset != position) {
                in.close();
                in = store.open(file, offset);
            }
            int count = in.readNBytes(buffer.array(), buffer.arrayOffset(), buffer.remaining());
            position = offset + count;
            buffer.position(count);
            return count > 0;
        } catch (IOException e) {
            throw FailureWording.at("cannot read " + file, e);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    @Override
    public String toString() {
        return file;
    }
}
