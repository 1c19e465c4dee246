package io.ringsort.mapreduce.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ringsort.mapreduce.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The hidden files by which a job's output tells a later job how it may be read. */
public final class OutputMarks {
    public static final String SUCCESS = "_SUCCESS";

    /** Followed by a job's number in hex, it names its staging directory, and the file that is renamed to {@link #SUCCESS}. */
    public static final String JOB_PREFIX = ".ringsort-job-";

    /** Names what a directory holds of named outputs, in UTF-8, one name to a line. */
    public static final String NAMED_OUTPUTS = ".named-outputs";

    private OutputMarks() {}

    public static boolean isHidden(String name) {
        return name.startsWith("_") || (name.startsWith(".") && !name.equals(".") && !name.equals(".."));
    }

    /** Returns whether an entry shows that the job which wrote its directory had yet to commit. */
    public static boolean isUncommitted(FileStore.Entry entry) {
        String name = entry.name();
        return !entry.isDirectory()
                && name.startsWith(JOB_PREFIX)
                && name.substring(JOB_PREFIX.length()).chars().allMatch(HexFormat::isHexDigit);
    }

    /**
     * Notes the files of named outputs wherever a reader would meet them: as themselves in a directory that the main output has
     * too, and otherwise as the topmost directory that it has not.
     *
     * @param named those of {@code files}, which are paths inside {@code output}, that named outputs wrote
     */
    public static void noteNamedOutputs(String output, Set<String> files, Set<String> named, FileStore store)
            throws IOException {
        Set<String> mainDirectories = new HashSet<>(Set.of(""));
        for (String file : files) {
            for (int slash = file.indexOf('/');
                    slash >= 0 && !named.contains(file);
                    slash = file.indexOf('/', slash + 1)) {
                mainDirectories.add(file.substring(0, slash + 1));
            }
        }
        Map<String, Set<String>> notes = new TreeMap<>();
        for (String file : named) {
            int start = 0;
            int slash = file.indexOf('/');
            for (;
                    slash >= 0 && mainDirectories.contains(file.substring(0, slash + 1));
                    slash = file.indexOf('/', start)) {
                start = slash + 1;
            }
            String name = file.substring(start, slash < 0 ? file.length() : slash);
            if (!isHidden(name)) {
                notes.computeIfAbsent(file.substring(0, start), unseen -> new TreeSet<>())
                        .add(asLine(name));
            }
        }
        for (Map.Entry<String, Set<String>> note : notes.entrySet()) {
            try (OutputStream out = store.create(StorePaths.child(output, note.getKey() + NAMED_OUTPUTS))) {
                out.write((String.join("\n", note.getValue()) + "\n").getBytes(UTF_8));
            }
        }
    }

    /** Returns the first of {@code entries} that the note at {@code path} names. */
    public static Optional<FileStore.Entry> findNoted(String path, List<FileStore.Entry> entries, FileStore store)
            throws IOException {
        try (InputStream in = store.open(path, 0)) {
            Set<String> noted = new HashSet<>(List.of(new String(in.readAllBytes(), UTF_8).split("\n")));
            return entries.stream()
                    .filter(entry -> noted.contains(asLine(entry.name())))
                    .findFirst();
        }
    }

    private static String asLine(String name) {
        return name.replace('\n', '?');
    }
}
