package io.ringsort.bench.stress;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Watches this process and a directory through the operating system. Any thread may take a sample. */
final class Gauges {
    /** In the JVM's summary of its native memory. A figure that is at its peak has no second one. */
    private static final Pattern COMPILER_ARENA =
            Pattern.compile("(?s) Compiler \\(.*?\\(arena=(?:\\d+KB #\\d+\\) \\(peak=)?(\\d+)KB");

    private final File directory;
    private final List<Long> resident = new ArrayList<>();
    private long largestFile;

    Gauges(Path directory) {
        this.directory = directory.toFile();
    }

    /** Reads a line of {@code /proc/self/status} that is in KiB, such as {@code VmRSS}. */
    static long statusBytes(String name) {
        return process("status").stream()
                .filter(line -> line.startsWith(name + ":"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                .findFirst()
                .orElseThrow();
    }

    /** Returns the most scratch memory that the JIT compilers have held, which varies with what they chose to inline. */
    static long compilerPeakBytes() {
        try {
            Object summary = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmNativeMemory",
                            new Object[] {new String[] {"summary"}},
                            new String[] {String[].class.getName()});
            Matcher arena = COMPILER_ARENA.matcher(summary.toString());
            if (!arena.find()) {
                throw new IllegalStateException("no figure for the compiler in: " + summary);
            }
            return Long.parseLong(arena.group(1)) << 10;
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<String> process(String file) {
        try {
            return Files.readAllLines(Path.of("/proc/self", file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Uses {@link File}, for which a file that has just been deleted is no error. */
    private static List<File> children(File directory) {
        File[] children = directory.listFiles();
        return children == null ? List.of() : List.of(children);
    }

    synchronized void sample() {
        resident.add(statusBytes("VmRSS"));
    }

    synchronized void sampleFiles() {
        for (File spills : children(directory)) {
            for (File file : children(spills)) {
                largestFile = Math.max(largestFile, file.length());
            }
        }
    }

    synchronized long largestFile() {
        return largestFile;
    }

    synchronized List<Long> residentByQuarter() {
        int last = resident.size() - 1;
        return IntStream.range(0, 4)
                .mapToObj(i -> Collections.max(resident.subList(last * i / 4, last * (i + 1) / 4 + 1)))
                .toList();
    }

    /** Throws if a file, mapping, descriptor or thread of a sort in the directory is left. */
    void checkClean() {
        List<Object> left = new ArrayList<>(children(directory));
        process("maps").stream()
                .filter(line -> line.contains(directory.getPath()))
                .forEach(left::add);
        for (File descriptor : children(new File("/proc/self/fd"))) {
            try {
                if (descriptor.getCanonicalPath().startsWith(directory.getPath())) {
                    left.add(descriptor);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("ringsort"))
                .forEach(left::add);
        if (!left.isEmpty()) {
            throw new IllegalStateException("left behind: " + left);
        }
    }
}
