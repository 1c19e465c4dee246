package io.ringsort.bench.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;

import io.ringsort.bench.data.Hashes;
import io.ringsort.bench.data.Tokens;
import io.ringsort.bench.data.WrongOutputException;
import java.io.BufferedInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges a process's output by its input. A sum of hashes shows that both hold the same records. */
final class FileChecks {
    private static final int TERA_KEY_BYTES = 10;

    private FileChecks() {}

    /** GNU sort judges the order. It breaks ties by the whole line, so all outputs that pass have the same bytes. */
    static void sortedLines(Path in, Path out, List<String> flags) throws IOException, InterruptedException {
        requireOrder(out, flags);
        sameLines(in, out);
    }

    static void sameLines(Path in, Path out) throws IOException {
        require(
                Files.size(in) == Files.size(out) && sumOfLines(in) == sumOfLines(out),
                "the lines are not the input's");
    }

    /** The same for a job, whose part files are each in order. */
    static void sortedParts(Path in, Path out, List<String> flags) throws IOException, InterruptedException {
        long sum = 0;
        for (Path part : parts(out)) {
            requireOrder(part, flags);
            sum += sumOfLines(part);
        }
        require(sum == sumOfLines(in), "the lines are not the input's");
    }

    private static void requireOrder(Path file, List<String> flags) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("env", "LC_ALL=C", "sort", "-C"));
        command.addAll(flags);
        command.add(file.toString());
        require(new ProcessBuilder(command).start().waitFor() == 0, "the lines are out of order");
    }

    /** Each name of a table comes once, with the count and the sum of its numbers. */
    static void totalsByName(Path in, Path out) throws IOException {
        Map<String, LongSummaryStatistics> totals;
        try (Stream<String> lines = Files.lines(in, ISO_8859_1)) {
            totals = lines.map(line -> line.split(",", -1))
                    .collect(groupingBy(row -> row[1], summarizingLong(row -> Long.parseLong(row[2]))));
        }
        for (Path part : parts(out)) {
            for (String line : Files.readAllLines(part, ISO_8859_1)) {
                String name = line.substring(0, line.indexOf(','));
                LongSummaryStatistics total = totals.remove(name);
                require(
                        total != null && line.equals(name + "," + total.getCount() + "," + total.getSum()),
                        "the totals are not the input's");
            }
        }
        require(totals.isEmpty(), "a name is missing");
    }

    private static long sumOfLines(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
            return lines.mapToLong(line -> Hashes.of(0, line.getBytes(ISO_8859_1), 0, line.length()))
                    .sum();
        }
    }

    /** Each word comes once, in order within its part file, with its number of occurrences. */
    static void wordCounts(Path in, Path out) throws IOException {
        counts(in, parts(out), Pattern.compile("(?<word>[^\t]*)\t(?<count>\\d+)"));
    }

    /** The same as {@code uniq -c} prints it, for an input that has a word on each line. */
    static void lineCounts(Path in, Path out) throws IOException {
        counts(in, List.of(out), Pattern.compile("(?=[ \\d]{7}) *(?<count>\\d+) (?<word>[^ ]*)"));
    }

    private static void counts(Path in, List<Path> files, Pattern format) throws IOException {
        long balance = 0;
        for (Tokens word = new Tokens(Files.readAllBytes(in)); word.next(); ) {
            balance += Hashes.of(0, word.text(), word.offset(), word.length());
        }
        Set<String> seen = new HashSet<>();
        for (Path file : files) {
            String previous = "";
            for (String line : Files.readAllLines(file, ISO_8859_1)) {
                Matcher fields = format.matcher(line);
                require(fields.matches(), "a line is no word with its count");
                String word = fields.group("word");
                require(previous.compareTo(word) < 0 && seen.add(word), "a word is out of order, or counted twice");
                balance -= Hashes.of(0, word.getBytes(ISO_8859_1), 0, word.length())
                        * Long.parseLong(fields.group("count"));
                previous = word;
            }
        }
        require(balance == 0, "the counts are not the input's");
    }

    /** Keys ascend through all part files. */
    static void teraRecords(Path in, Path out) throws IOException {
        require(sumOfRecords(parts(out), true) == sumOfRecords(List.of(in), false), "the records are not the input's");
    }

    private static long sumOfRecords(List<Path> files, boolean sorted) throws IOException {
        byte[] record = new byte[InputFile.RECORD_BYTES];
        byte[] previous = new byte[TERA_KEY_BYTES];
        long sum = 0;
        for (Path file : files) {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(file), 1 << 18)) {
                for (int length; (length = in.readNBytes(record, 0, record.length)) > 0; ) {
                    require(
                            !sorted
                                    || Arrays.compareUnsigned(previous, 0, TERA_KEY_BYTES, record, 0, TERA_KEY_BYTES)
                                            <= 0,
                            "the records are out of order");
                    System.arraycopy(record, 0, previous, 0, TERA_KEY_BYTES);
                    sum += Hashes.of(0, record, 0, length);
                }
            }
        }
        return sum;
    }

    static void copy(Path in, Path out) throws IOException {
        require(Files.mismatch(in, out) == -1, "the copy differs");
    }

    /** Returns what tells a file, or the parts in a directory, from any others. */
    static String digest(Path out) throws IOException {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has it", e);
        }
        try (DataOutputStream all =
                new DataOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), digest))) {
            for (Path file : Files.isDirectory(out) ? parts(out) : List.of(out)) {
                all.writeLong(Files.size(file));
                Files.copy(file, all);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    static List<Path> parts(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.getFileName().toString().startsWith("part-"))
                    .sorted()
                    .toList();
        }
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new WrongOutputException(otherwise);
        }
    }
}
