package io.ringsort.bench.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The processor time of each thread of the JVM that a process starts, as Linux last reported it. */
final class ThreadTimes {
    private static final int SAMPLE_MILLIS = 20;
    private static final Pattern COMPILERS_AND_COLLECTORS = Pattern.compile("(C[12] Compiler|GC |G1 |VM |Sweeper).*");

    private final Map<Path, Long> nanos = new HashMap<>();

    private ThreadTimes() {}

    /** Waits for the process, and returns the busiest thread's percentage of the time of the program's own threads. */
    static double busiestShare(Process process) throws InterruptedException {
        ThreadTimes times = new ThreadTimes();
        while (!process.waitFor(SAMPLE_MILLIS, MILLISECONDS)) {
            process.descendants()
                    .filter(child -> child.info().command().orElse("").endsWith("/java"))
                    .forEach(times::sample);
        }
        LongSummaryStatistics all =
                times.nanos.values().stream().mapToLong(Long::longValue).summaryStatistics();
        return all.getSum() == 0 ? 100 : 100.0 * (double) all.getMax() / (double) all.getSum();
    }

    private void sample(ProcessHandle jvm) {
        try (Stream<Path> threads = Files.list(Path.of("/proc", Long.toString(jvm.pid()), "task"))) {
            for (Path thread : threads.toList()) {
                if (COMPILERS_AND_COLLECTORS
                        .matcher(Files.readString(thread.resolve("comm")).strip())
                        .matches()) {
                    nanos.remove(thread); // a thread has its parent's name at first
                } else {
                    nanos.put(
                            thread,
                            Long.parseLong(Files.readString(thread.resolve("schedstat"))
                                    .split(" ", 2)[0]));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // A thread or the process has ended, and its last sample stands.
        }
    }
}
