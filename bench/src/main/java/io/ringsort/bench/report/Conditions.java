package io.ringsort.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.apache.hadoop.util.VersionInfo;

/** Where, when and how a group was measured. It is stored beside the group's results. */
public record Conditions(String date, String machine, String software, double scale, long seconds) {
    public static Conditions ofThisRun(Path tempDir, double scale, Duration took) throws IOException {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        String machine = "%s, %d cores, %d GiB, files on %s"
                .formatted(
                        processor(),
                        Runtime.getRuntime().availableProcessors(),
                        Math.round(memory / 0x1p30),
                        Files.getFileStore(tempDir).type());
        String software = "%s %s, %s %s, Hadoop %s, %s"
                .formatted(
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        System.getProperty("java.vm.name"),
                        System.getProperty("java.version"),
                        VersionInfo.getVersion(),
                        sortVersion());
        return new Conditions(LocalDate.now(ZoneOffset.UTC).toString(), machine, software, scale, took.toSeconds());
    }

    private static String processor() throws IOException {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse("an unnamed processor");
        }
    }

    private static String sortVersion() throws IOException {
        Process sort = new ProcessBuilder("sort", "--version").start();
        return new String(sort.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .findFirst()
                .orElseThrow();
    }
}
