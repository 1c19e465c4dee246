package io.ringsort.cli.sort;

import com.sun.management.UnixOperatingSystemMXBean;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.internal.config.MachineMemory;
import io.ringsort.buffer.internal.config.Property;
import io.ringsort.buffer.internal.config.Setting;
import io.ringsort.cli.exit.CommandException;
import io.ringsort.cli.files.FileNames;
import io.ringsort.cli.flags.Flag;
import io.ringsort.cli.flags.Flags;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** GNU's flags for memory, disk and threads, as Ringsort's settings. */
final class ResourceOptions {
    private static final String SIZE = "\\s*\\+?(\\d+)([bkKmMgGtTPE%]?)";
    private static final int MAX_FACTOR = 1024;
    private static final double MEBIBYTE = 1 << 20;

    private ResourceOptions() {}

    static SortSettings of(Flags flags) {
        List<String> sizes = flags.all(Flag.BUFFER_SIZE);
        List<String> directories = flags.all(Flag.TEMP_DIRECTORY);
        String threads = flags.last(Flag.PARALLEL);
        SortSettings settings = SortSettings.defaults();
        for (String size : flags.all(Flag.BATCH_SIZE)) {
            settings = settings.sortFactor(batchSize(size));
        }
        if (flags.only(Flag.COMPRESS_PROGRAM) != null) {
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
        return settings;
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
        Matcher parts = Pattern.compile(SIZE).matcher(size);
        if (!parts.matches()) {
            throw new CommandException(
                    "-S " + size + " is refused: it must be a whole number, then b, K, M, G, T or %");
        }
        String suffix = parts.group(2).isEmpty() ? "K" : parts.group(2).toUpperCase(Locale.ROOT);
        double unit =
                suffix.equals("%") ? (double) MachineMemory.bytes() / 100 : Math.pow(1024, "BKMGTPE".indexOf(suffix));
        double bytes = Double.parseDouble(parts.group(1)) * unit;
        if (bytes > MachineMemory.ALWAYS_AFFORDABLE_BYTES) {
            bytes = Math.min(bytes, 0.75 * (double) MachineMemory.bytes());
        }
        return (int) Math.max(1, Math.min(Setting.MAX_SORT_MB, bytes / MEBIBYTE));
    }
}
