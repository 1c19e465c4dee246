package io.ringsort.buffer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * What this process holds, as the JVM and the kernel see it; the engine's own accounts are not asked. Mappings and
 * descriptors are seen only where there is a {@code /proc}.
 *
 * @param nativeBytes all that came from {@code Unsafe.allocateMemory}, direct buffers included
 * @param held a line for each thread, mapping, descriptor and temporary file of Ringsort's
 */
public record Resources(long nativeBytes, List<String> held) {
    /** That takes a shortage within a few instructions. A failed clean-up of ours would lose more, in every round. */
    private static final int MOST_LOST_BY_THE_JDK = 6;

    /** The second keeps the JDK from caching direct buffers for file I/O, which would look like a leak. */
    public static final List<String> JVM_FLAGS =
            List.of("-XX:NativeMemoryTracking=summary", "-Djdk.nio.maxCachedBufferSize=0");

    private static final Pattern UNSAFE_BYTES = Pattern.compile("Other \\(reserved=\\d+, committed=(\\d+)");
    private static final String OUR_FILES =
            "ringsort-" + ProcessHandle.current().pid() + "-";
    private static final Path PROCESS = Path.of("/proc/self");

    public static Resources now() {
        fillPathBuffers();
        List<String> held = new ArrayList<>();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("ringsort")) {
                held.add("thread " + thread.getName() + " " + thread.getId());
            }
        }
        for (String name : new File(System.getProperty("java.io.tmpdir")).list()) {
            if (name.startsWith(OUR_FILES)) {
                held.add("temporary file " + name);
            }
        }
        if (Files.isDirectory(PROCESS)) {
            spillMappings().forEach(line -> held.add("mapping " + line));
            descriptors().stream().filter(Resources::isOurs).forEach(file -> held.add("descriptor " + file));
        }
        return new Resources(unsafeBytes(), held);
    }

    /** The JDK keeps native buffers for the paths of a thread's calls, which would look like a leak when first taken. */
    private static void fillPathBuffers() {
        try {
            Files.getFileStore(Path.of(System.getProperty("java.io.tmpdir")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fails if the process holds anything now that it did not when this was taken. */
    public void assertNothingAdded() {
        assertNothingAdded(0, leak -> false);
    }

    /**
     * When the heap runs out inside one of its calls, the JDK can lose a small buffer, or a file that it opens or maps. From 22 on
     * it can lose a whole segment, which it clears before it notes it down.
     */
    public void assertNothingAddedButWhatTheJdkLost() {
        assertNothingAdded(
                Runtime.version().feature() < 22 ? 100 << 10 : Integer.MAX_VALUE, leak -> leak.endsWith("(deleted)"));
    }

    private void assertNothingAdded(long toleratedBytes, Predicate<String> tolerated) {
        Resources after = now();
        List<String> leaks = new ArrayList<>(after.held);
        leaks.removeAll(held);
        if (leaks.size() <= MOST_LOST_BY_THE_JDK) {
            leaks.removeIf(tolerated);
        }
        if (after.nativeBytes > nativeBytes + toleratedBytes) {
            leaks.add(after.nativeBytes - nativeBytes + " native bytes");
        }
        assertThat(leaks).as("leaks").isEmpty();
    }

    public static long unsafeBytes() {
        try {
            String summary = (String) ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmNativeMemory",
                            new Object[] {new String[] {"summary", "scale=b"}},
                            new String[] {String[].class.getName()});
            assertThat(summary).as("the leak check needs %s", JVM_FLAGS).contains("Total:");
            Matcher other = UNSAFE_BYTES.matcher(summary);
            return other.find() ? Long.parseLong(other.group(1)) : 0;
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    public static long residentBytes() {
        return lines("status").stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                .sum();
    }

    public static long mappedBytes() {
        return spillMappings().stream()
                .map(line -> line.split("[- ]"))
                .mapToLong(range -> Long.parseLong(range[1], 16) - Long.parseLong(range[0], 16))
                .sum();
    }

    private static List<String> spillMappings() {
        return lines("maps").stream().filter(Resources::isOurs).toList();
    }

    private static boolean isOurs(String file) {
        return file.contains(OUR_FILES) || file.contains(".spill");
    }

    private static List<String> descriptors() {
        List<String> files = new ArrayList<>();
        for (File link : PROCESS.resolve("fd").toFile().listFiles()) {
            try {
                files.add(Files.readSymbolicLink(link.toPath()).toString());
            } catch (IOException e) {
                files.add("closed since it was listed");
            }
        }
        return files;
    }

    private static List<String> lines(String name) {
        try {
            return Files.readAllLines(PROCESS.resolve(name), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
