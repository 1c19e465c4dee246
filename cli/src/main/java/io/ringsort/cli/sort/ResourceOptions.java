package io.ringsort.cli.sort;

import com.sun.management.OperatingSystemMXBean;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.buffer.internal.config.Settings;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.FileNames;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** GNU's flags for memory, disk and threads, as Ringsort's settings. */
final class ResourceOptions {
    private static final Pattern SIZE = Pattern.compile("(\\d+)([bkKmMgGtTPE%]?)");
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

    Settings resolve() {
        SortSettings settings = SortSettings.defaults();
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
