package io.ringsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.cli.Ringsort.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Properties;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/** Runs the command in the test's JVM, which is many times quicker, for tests that need neither pipes nor signals. */
public final class InProcess {
    /** A command with {@code -D} sets system properties, so it runs alone, and they are taken back. */
    private static final ReadWriteLock PROPERTIES = new ReentrantReadWriteLock();

    private InProcess() {}

    public static Result run(String... args) {
        boolean setsProperties = Stream.of(args).anyMatch(arg -> arg.startsWith("-D"));
        Lock lock = setsProperties ? PROPERTIES.writeLock() : PROPERTIES.readLock();
        lock.lock();
        Properties before = System.getProperties();
        try {
            if (setsProperties) {
                System.setProperties((Properties) before.clone());
            }
            StringWriter out = new StringWriter();
            StringWriter err = new StringWriter();
            int exitCode = Commands.execute(new PrintWriter(out), new PrintWriter(err), args);
            return new Result(exitCode, out.toString().getBytes(UTF_8), err.toString());
        } finally {
            System.setProperties(before);
            lock.unlock();
        }
    }
}
