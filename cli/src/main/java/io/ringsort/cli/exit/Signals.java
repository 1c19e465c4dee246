package io.ringsort.cli.exit;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/**
 * Turns SIGINT, SIGTERM and SIGHUP into an interrupt of the command's thread, and holds the JVM until that thread has
 * cleaned up as it would after any other failure.
 */
public final class Signals {
    /** How long a user's own job may ignore the interrupt. The next run sweeps what it leaves. */
    private static final long PATIENCE_SECONDS = 15;

    /** Held to interrupt, and by a step that must not be. */
    private static final Object DELIVERY = new Object();

    private static volatile boolean received;

    private Signals() {}

    /** A step with files. */
    @FunctionalInterface
    public interface Step {
        void run() throws IOException;
    }

    /** Runs the command and ends the process. */
    public static void runAndExit(IntSupplier command) {
        Thread worker = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker, finished), "ringsort-signal"));
        int exitCode = ExitCode.TROUBLE;
        try {
            exitCode = command.getAsInt();
        } finally {
            finished.countDown();
            // Blocks if a signal has begun the shutdown, whose exit code then stands.
            System.exit(exitCode);
        }
    }

    private static void stop(Thread worker, CountDownLatch finished) {
        if (finished.getCount() == 0 || isExiting(worker)) {
            return;
        }
        synchronized (DELIVERY) {
            received = true;
            worker.interrupt();
        }
        try {
            finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A user's job may call {@code System.exit} itself, and then never comes back to clean up. */
    private static boolean isExiting(Thread worker) {
        return Arrays.stream(worker.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }

    public static boolean received() {
        return received;
    }

    /** Runs {@code step} to its end whatever signal comes, unless one has come already. */
    public static void deferDuring(Step step) throws IOException {
        synchronized (DELIVERY) {
            if (received) {
                throw new InterruptedIOException();
            }
            step.run();
        }
    }

    /** Opens a file. Opening a FIFO waits for its other end and ignores interrupts, so another thread does that. */
    public static FileChannel openInterruptibly(Path file, OpenOption... options) throws IOException {
        if (Files.isRegularFile(file)) {
            return FileChannel.open(file, options);
        }
        FutureTask<FileChannel> opening = new FutureTask<>(() -> FileChannel.open(file, options));
        Thread opener = new Thread(opening, "ringsort-open");
        opener.setDaemon(true);
        opener.start();
        try {
            return opening.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }
}
