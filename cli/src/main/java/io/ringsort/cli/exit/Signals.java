package io.ringsort.cli.exit;

import io.ringsort.table.internal.files.Destination;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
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

    /** Runs the command and ends the process, or returns if a signal is already ending it. */
    public static void runAndExit(IntSupplier command) {
        Thread worker = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker, finished), "ringsort-signal"));
        int exitCode = ExitCode.TROUBLE;
        try {
            exitCode = command.getAsInt();
        } finally {
            finished.countDown();
            // On JDK 17 a second exit can overtake the signal's, and replace its exit code.
            if (!received) {
                System.exit(exitCode);
            }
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
    public static void deferDuring(Destination.Step step) throws IOException {
        synchronized (DELIVERY) {
            if (received) {
                throw new InterruptedIOException();
            }
            step.run();
        }
    }
}
