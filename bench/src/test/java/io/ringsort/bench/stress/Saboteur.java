package io.ringsort.bench.stress;

import io.ringsort.buffer.CancelledException;
import io.ringsort.buffer.CorruptionException;
import io.ringsort.buffer.StorageException;
import io.ringsort.buffer.internal.files.Storage;
import io.ringsort.buffer.internal.files.TempStorage;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Real storage that strikes once, in one of the operations on a file, chosen at random. */
final class Saboteur implements Storage {
    /** A blow, and the only exception that it may lead to. */
    enum Fault {
        IO_ERROR(StorageException.class),
        FLIPPED_BIT(CorruptionException.class),
        CUT_FILE(CorruptionException.class),
        INTERRUPT(CancelledException.class),
        CLOSE(IllegalStateException.class),
        UNCHECKED_EXCEPTION(ArithmeticException.class);

        final Class<? extends RuntimeException> exception;

        Fault(Class<? extends RuntimeException> exception) {
            this.exception = exception;
        }
    }

    private final Storage real;
    private final Fault fault;
    private final AtomicInteger countdown;
    private final double place;
    private final Thread caller = Thread.currentThread();
    private volatile Runnable close = () -> {};
    private volatile CompletableFuture<Void> closing = CompletableFuture.completedFuture(null);

    Saboteur(Path temp, Random random) {
        real = new TempStorage(List.of(temp));
        fault = Fault.values()[random.nextInt(Fault.values().length)];
        countdown = new AtomicInteger(
                random.nextInt(3) == 0 ? Integer.MAX_VALUE : 1 + random.nextInt(1 << random.nextInt(8)));
        place = random.nextDouble();
    }

    Fault fault() {
        return fault;
    }

    boolean hasStruck() {
        return countdown.get() <= 0;
    }

    /** Names the buffer or merge that is in use. */
    void aimAt(Runnable close) {
        this.close = close;
    }

    /** Waits for a close from the other thread to return. */
    void awaitClose() {
        closing.join();
    }

    /** @param whole whether the file has been written, and so can be damaged */
    private void operation(Path file, boolean whole) throws IOException {
        boolean damages = fault == Fault.FLIPPED_BIT || fault == Fault.CUT_FILE;
        if ((damages && !whole) || countdown.decrementAndGet() != 0) {
            return;
        }
        switch (fault) {
            case IO_ERROR -> throw new IOException("injected");
            case UNCHECKED_EXCEPTION -> throw new ArithmeticException("injected");
            case INTERRUPT -> caller.interrupt();
            case CLOSE -> closing = CompletableFuture.runAsync(close);
            case FLIPPED_BIT, CUT_FILE -> damage(file);
        }
    }

    private void damage(Path file) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            long offset = (long) (place * open.length());
            if (fault == Fault.CUT_FILE) {
                open.setLength(offset);
                return;
            }
            open.seek(offset);
            int old = open.read();
            open.seek(offset);
            open.write(old ^ 1 << offset % Byte.SIZE);
        }
    }

    @Override
    public Path newPath(long expectedBytes) throws IOException {
        return real.newPath(expectedBytes);
    }

    @Override
    public WritableByteChannel create(Path file) throws IOException {
        operation(file, false);
        WritableByteChannel channel = real.create(file);
        return new WritableByteChannel() {
            @Override
            public int write(ByteBuffer bytes) throws IOException {
                operation(file, false);
                return channel.write(bytes);
            }

            @Override
            public boolean isOpen() {
                return channel.isOpen();
            }

            @Override
            public void close() throws IOException {
                channel.close();
            }
        };
    }

    /** Damage comes after the file is mapped, which is the harder case. */
    @Override
    public ByteBuffer map(Path file, long offset, int length) throws IOException {
        ByteBuffer window = real.map(file, offset, length);
        try {
            operation(file, true);
            return window;
        } catch (IOException | RuntimeException e) {
            real.unmap(window);
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        real.close();
    }
}
