package io.ringsort.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Input files for whole jobs, and a way to compare what the jobs write. */
public final class Corpus {
    private static final Path DICTIONARY = Path.of("/usr/share/dictd/gcide.dict.dz");

    private Corpus() {}

    /** Returns the size of a long input: {@code full} under the profile {@code matrix}, and else a quarter of it. */
    static int sampled(int full) {
        return Boolean.getBoolean("matrix") ? full : full / 4;
    }

    /** Returns a spill percentage at which a {@link #sampled} input spills as often as the full one does by default. */
    static float sampledSpillPercent() {
        return sampled(80) / 100f;
    }

    /** Writes the start of Debian's dict-gcide, less the three bytes in it that are not UTF-8. */
    public static Path english(Path file, int maxBytes) throws IOException {
        assumeTrue(Boolean.getBoolean("everyTest") || Files.exists(DICTIONARY), "needs Debian's dict-gcide");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(DICTIONARY))) {
            String text = new String(in.readNBytes(maxBytes), ISO_8859_1).replaceAll("[\\x80-\\xff]", "");
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text, ISO_8859_1);
        }
    }

    /** Writes seeded random lines. */
    static Path lines(Path file, int count, Function<Random, String> line) throws IOException {
        Random random = new Random(file.getFileName().toString().hashCode());
        Files.createDirectories(file.getParent());
        return Files.write(
                file, Stream.generate(() -> line.apply(random)).limit(count).toList());
    }

    /** Writes lines of words in several scripts, of which a few are common and most are rare. */
    static Path words(Path file, int lines) throws IOException {
        String[] stems = {"ring", "Sort", "caf\u00e9", "\u6392\u5e8f", "\uff0c", "\ud840\udc00"};
        String[] gaps = {" ", "\t", "  ", "\f", "\r\n"};
        return lines(file, lines, random -> {
            StringBuilder line = new StringBuilder();
            for (int i = random.nextInt(12); i > 0; i--) {
                line.append(stems[random.nextInt(stems.length)])
                        .append(random.nextInt(1 << random.nextInt(16)))
                        .append(gaps[random.nextInt(gaps.length)]);
            }
            return line.toString();
        });
    }

    /** Writes two files of {@code scores}, each line a player and points, and the {@code teams} of most players. */
    static void tables(Path directory) throws IOException {
        for (String name : new String[] {"monday", "tuesday"}) {
            lines(
                    directory.resolve("scores").resolve(name),
                    30_000,
                    random -> "p" + random.nextInt(500) + " " + (random.nextInt(2000) - 1000));
        }
        lines(directory.resolve("teams, all"), 800, random -> "p" + random.nextInt(500) + " team" + random.nextInt(9));
    }

    /** Returns the part files of a finished job by name, with one char for each byte. */
    static Map<String, String> parts(Path directory) throws IOException {
        Map<String, String> parts = new TreeMap<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.startsWith("part-")) {
                    parts.put(name, Files.readString(file, ISO_8859_1));
                }
            }
        }
        return parts;
    }
}
