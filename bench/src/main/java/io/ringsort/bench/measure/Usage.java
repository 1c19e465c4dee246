package io.ringsort.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a process has taken of the processor and of memory, as Linux counts them. */
record Usage(double userSeconds, double systemSeconds, long peakResidentKib) {
    private static final double TICKS_PER_SECOND = 100;

    /** Reads what GNU time prints with the format {@code %U %S %M}. */
    static Usage parse(String line) {
        String[] fields = line.strip().split(" ", -1);
        return new Usage(Double.parseDouble(fields[0]), Double.parseDouble(fields[1]), Long.parseLong(fields[2]));
    }

    static Usage ofThisProcess() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        // The fields after the name, which start with the third. The 14th is utime, and the 15th stime.
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        String peak = Files.readString(Path.of("/proc/self/status")).replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1");
        return new Usage(
                Long.parseLong(fields[14 - 3]) / TICKS_PER_SECOND,
                Long.parseLong(fields[15 - 3]) / TICKS_PER_SECOND,
                Long.parseLong(peak));
    }

    Usage since(Usage start) {
        return new Usage(userSeconds - start.userSeconds, systemSeconds - start.systemSeconds, peakResidentKib);
    }

    /** Makes these the figures of the iteration that is running. */
    void putFigures() {
        Figures.put(Figure.USER_TIME, userSeconds);
        Figures.put(Figure.SYSTEM_TIME, systemSeconds);
        Figures.put(Figure.PEAK_RESIDENT, (double) peakResidentKib * 1024 / 1e6);
    }
}
