package io.ringsort.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A process under GNU time, which gives its processor time and its peak resident memory. */
public record TimedProcess(Process process, Path directory) {
    private static final String LOG = "log";
    private static final String USAGE = "usage";

    /** Starts {@code command} in {@code directory}, which also takes what it prints. */
    public static TimedProcess start(List<String> command, Path directory) throws IOException {
        Process process = new ProcessBuilder(words("time", "--format=%U %S %M", "--output=" + USAGE, command))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve(LOG).toFile())
                .start();
        return new TimedProcess(process, directory);
    }

    /** Waits for a successful end, records those as figures of this iteration, and returns what was printed. */
    public String finish() throws IOException, InterruptedException {
        int status = process.waitFor();
        String log = Files.readString(directory.resolve(LOG));
        if (status != 0) {
            throw new IOException("the process ended with status " + status + ":\n" + log);
        }
        Usage.parse(Files.readString(directory.resolve(USAGE))).putFigures();
        return log;
    }

    /** Flattens words and lists of words. */
    public static List<String> words(Object... parts) {
        List<String> words = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof List<?> list) {
                list.forEach(word -> words.add(word.toString()));
            } else {
                words.add(part.toString());
            }
        }
        return words;
    }
}
