package io.ringsort.cli.sort;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Property;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.FileNames;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** GNU's flags for memory, disk and threads, as Ringsort's settings. */
final class ResourceOptions {
    private static final Pattern SIZE = Pattern.compile("\\s*\\+?(\\d+)([bkKmMgGtTPE%]?)");
    private static final int MAX_FACTOR = 1024;
    private static final double MEBIBYTE = 1 << 20;

    /** Asking for the machine's memory takes longer than a small sort. */
    private static final double ALWAYS_AFFORDABLE = 256 * MEBIBYTE;

    @Option(
            names = {"-S", "--buffer-size"},
            paramLabel = "SIZE",
            description = "Set sortmb, in KiB or with a suffix: b, K, M, G, T, or %% of memory.")
    List<String> sizes = new ArrayList<>();

    @Option(
            names = {"-T", "--temporary-directory"},
            paramLabel = "DIR",
            description = "Spill here, not in $TMPDIR or /tmp. Several take turns.")
    List<String> directories = new ArrayList<>();

    @Option(names = "--parallel", paramLabel = "N", description = "Use N threads, not one for each core.")
    @Nullable
    String threads;

    @Option(
            names = "--batch-size",
            paramLabel = "N",
            description = "Set io.sort.factor: merge at most N files at once.")
    List<String> batchSizes = new ArrayList<>();

    @Option(
            names = "--compress-program",
            paramLabel = "PROGRAM",
            description = "Compress the spills, with LZ4 whatever PROGRAM is.")
    List<String> compressors = new ArrayList<>();

    Settings resolve() {
        SortSettings settings = SortSettings.defaults();
        for (String size : batchSizes) {
            settings = settings.sortFactor(batchSize(size));
        }
        if (Set.copyOf(compressors).size() > 1) {
            throw new CommandException("--compress-program is given different programs: " + compressors);
        }
        if (!compressors.isEmpty()) {
            settings = settings.compress(true);
        }
        if (!sizes.isEmpty()) {
            settings = settings.sortMb(
                    sizes.stream().mapToInt(ResourceOptions::mebibytes).max().orElseThrow());
        }
        if (!directories.isEmpty()) {
            directories.forEach(directory -> FileNames.check("write", directory));
            settings = settings.tempDirs(directories.stream().map(Path::of).toArray(Path[]::new));
        }
        if (threads != null) {
            settings = settings.threads(Integer.parseInt(Setting.THREADS.parse("--parallel", threads)));
        }
        return Settings.resolve(settings, System.getProperties());
    }

    /** GNU sort refuses more than can be open beside the standard streams, and takes any fewer. */
    private static int batchSize(String size) {
        long most = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount() - 3
                : Integer.MAX_VALUE;
        return (int) Math.min(
                MAX_FACTOR, Long.parseLong(Property.wholeNumber(2, most).parse("--batch-size", size)));
    }

    /** Scripts give {@code -S} as a ceiling, whatever the machine, so a size that cannot be had is cut, not refused. */
    private static int mebibytes(String size) {
        Matcher parts = SIZE.matcher(size);
        if (!parts.matches()) {
            throw new CommandException(
                    "-S " + size + " is refused: it must be a whole number, then b, K, M, G, T or %");
        }
        String suffix = parts.group(2).isEmpty() ? "K" : parts.group(2).toUpperCase(Locale.ROOT);
        double unit = suffix.equals("%") ? machineBytes() / 100 : Math.pow(1024, "BKMGTPE".indexOf(suffix));
        double bytes = Double.parseDouble(parts.group(1)) * unit;
        if (bytes > ALWAYS_AFFORDABLE) {
            bytes = Math.min(bytes, 0.75 * machineBytes());
        }
        return (int) Math.max(1, Math.min(Setting.MAX_SORT_MB, bytes / MEBIBYTE));
    }

    private static double machineBytes() {
        return (double) ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
    }
}
