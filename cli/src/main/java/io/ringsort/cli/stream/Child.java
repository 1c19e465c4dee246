package io.ringsort.cli.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.mapreduce.JobException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * A shell command as a process. Threads of its own move bytes through its three pipes, and the task's thread only hands those
 * over, so neither side can block the other for good. Closing it kills the process and all that it has started.
 */
final class Child implements AutoCloseable {
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int MAX_CHUNKS = 4;

    private static final byte[] END = {};

    /** What the task's thread is told. */
    interface Listener {
        void output(byte[] bytes);

        void errorLine(String line);
    }

    private final String name;
    private final long timeoutNanos;
    private final Listener listener;
    private final String endMark = "ringsort-ended-" + Long.toHexString(System.nanoTime());
    private final Process process;

    // Guarded by this.
    private final ArrayDeque<byte[]> input = new ArrayDeque<>();
    private final ArrayDeque<Runnable> events = new ArrayDeque<>();
    private long lastSign = System.nanoTime();
    private boolean closed;

    // The task's thread alone.
    private boolean outputEnded;
    private boolean errorsEnded;
    private boolean succeeded;

    /** @param name says which command it is, in messages */
    Child(String name, String command, Map<String, String> environment, Duration timeout, Listener listener)
            throws IOException {
        this.name = name;
        this.listener = listener;
        timeoutNanos = timeout.isZero() ? Long.MAX_VALUE : timeout.toNanos();
        ProcessBuilder builder = new ProcessBuilder("setsid", "sh", "-c", supervisor(), "sh", command, endMark);
        builder.environment().putAll(environment);
        restoreLocale(builder.environment());
        process = builder.start();
        try {
            pump(this::feedInput);
            pump(this::readOutput);
            pump(this::readErrors);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private static String supervisor() throws IOException {
        try (InputStream script = Objects.requireNonNull(Child.class.getResourceAsStream("supervise.sh"))) {
            return new String(script.readAllBytes(), UTF_8);
        }
    }

    /** The launcher may have changed it for the JVM's sake. */
    private static void restoreLocale(Map<String, String> environment) {
        String callers = environment.remove("RINGSORT_LC_ALL");
        if (callers != null) {
            environment.put("LC_ALL", callers);
            environment.remove("LC_ALL", "");
        }
    }

    @FunctionalInterface
    private interface Pump {
        void run() throws IOException, InterruptedException;
    }

    private void pump(Pump pump) {
        Thread thread = new Thread(
                () -> {
                    try {
                        pump.run();
                    } catch (Throwable e) {
                        synchronized (this) {
                            events.add(() -> {
                                throw new JobException("lost touch with " + name + ": " + e, e);
                            });
                            notifyAll();
                        }
                    }
                },
                "ringsort-pipe");
        thread.setDaemon(true);
        thread.start();
    }

    private void feedInput() throws IOException, InterruptedException {
        try (OutputStream pipe = process.getOutputStream()) {
            for (byte[] chunk = nextInput(); chunk.length > 0; chunk = nextInput()) {
                pipe.write(chunk);
            }
        }
    }

    private synchronized byte[] nextInput() throws InterruptedException {
        while (input.isEmpty() && !closed) {
            wait();
        }
        lastSign = System.nanoTime();
        notifyAll();
        return closed ? END : input.remove();
    }

    private void readOutput() throws IOException, InterruptedException {
        try (InputStream pipe = process.getInputStream()) {
            byte[] buffer = new byte[CHUNK_BYTES];
            for (int count; (count = pipe.read(buffer)) >= 0; ) {
                byte[] chunk = Arrays.copyOf(buffer, count);
                post(() -> listener.output(chunk));
            }
        }
        post(() -> {
            outputEnded = true;
        });
    }

    private void readErrors() throws IOException, InterruptedException {
        try (BufferedReader pipe = new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8))) {
            for (String next; (next = pipe.readLine()) != null; ) {
                String line = next;
                post(() -> heard(line));
            }
        }
        post(() -> {
            if (!succeeded) {
                throw new JobException(name + " was killed");
            }
            errorsEnded = true;
        });
    }

    private synchronized void post(Runnable event) throws InterruptedException {
        while (events.size() >= MAX_CHUNKS && !closed) {
            wait();
        }
        if (!closed) {
            events.add(event);
            notifyAll();
        }
    }

    /** The mark may follow a last line that has no end. */
    private void heard(String line) {
        int mark = line.indexOf(endMark);
        if (mark != 0) {
            listener.errorLine(mark < 0 ? line : line.substring(0, mark));
        }
        if (mark >= 0) {
            String[] words = line.substring(mark).split(" +", -1);
            if (!words[1].equals("0")) {
                throw new JobException(name + " exited with status " + words[1]);
            }
            if (!words[2].equals("0")) {
                throw new JobException(name + " exited without reading all of its input");
            }
            succeeded = true;
        }
    }

    /** Queues bytes for the command, and tells the listener what has come from it meanwhile. */
    void write(byte[] chunk) throws InterruptedException {
        synchronized (this) {
            lastSign = System.nanoTime(); // the time since the last call was ours
        }
        while (!tryQueue(chunk)) {
            handleNext(() -> input.size() < MAX_CHUNKS);
        }
    }

    private synchronized boolean tryQueue(byte[] chunk) {
        if (!events.isEmpty() || input.size() >= MAX_CHUNKS) {
            return false;
        }
        input.add(chunk);
        notifyAll();
        return true;
    }

    /**
     * Ends the input, and returns once the command has succeeded and both its outputs are closed. A process that it left behind
     * may still write to one that is open.
     */
    void finish() throws InterruptedException {
        write(END);
        while (!(outputEnded && errorsEnded)) {
            handleNext(() -> false);
        }
    }

    /** Handles an event, unless {@code ready} comes first. */
    private void handleNext(BooleanSupplier ready) throws InterruptedException {
        Runnable event;
        synchronized (this) {
            while ((event = events.poll()) == null && !ready.getAsBoolean()) {
                long left = timeoutNanos - (System.nanoTime() - lastSign);
                if (left <= 0) {
                    throw timedOut();
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            notifyAll();
        }
        if (event != null) {
            event.run();
            synchronized (this) {
                lastSign = System.nanoTime();
            }
        }
    }

    private JobException timedOut() {
        String limit = " for " + TimeUnit.NANOSECONDS.toSeconds(timeoutNanos) + " s; --timeout sets that limit";
        return new JobException(
                succeeded
                        ? name + " has ended, but a process that it started has kept its output open and silent" + limit
                                + ", and one started with >/dev/null 2>&1 is not waited for"
                        : name + " has neither read nor written" + limit);
    }

    /** The pipes' threads end when the processes have. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        process.toHandle().destroy();
        process.onExit().join();
    }
}
