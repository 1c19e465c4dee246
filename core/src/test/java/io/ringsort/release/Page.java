package io.ringsort.release;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Markdown page, split into its Java blocks and the lines that are outside any fence. */
record Page(Path file, List<Example> examples, List<String> prose) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern MARKER = Pattern.compile("<!-- example: (\\S+) -->");
    private static final Pattern CODE_SPAN = Pattern.compile("`[^`]*`");
    private static final Pattern LINK = Pattern.compile("(?:]\\(|^\\[[^]]+]: |(?:src|href)=\")([^)\"\\s]+)");

    /** @param source the file that the block's marker names, or null if it has none */
    record Example(int line, String source, List<String> code) {}

    static Page read(Path file) {
        List<String> lines = strippedLines(file);
        List<Example> examples = new ArrayList<>();
        List<String> prose = new ArrayList<>();
        for (int at = 0; at < lines.size(); at++) {
            if (!lines.get(at).startsWith("```")) {
                prose.add(lines.get(at));
                continue;
            }
            int length = lines.subList(at + 1, lines.size()).indexOf("```");
            if (length < 0) {
                throw new AssertionError(file + ":" + (at + 1) + " opens a block that never ends");
            }
            if (lines.get(at).equals("```java")) {
                Matcher marker = MARKER.matcher(at == 0 ? "" : lines.get(at - 1));
                String source = marker.matches() ? marker.group(1) : null;
                examples.add(new Example(at + 1, source, lines.subList(at + 1, at + 1 + length)));
            }
            at += length + 1;
        }
        return new Page(file, examples, prose);
    }

    static List<String> strippedLines(Path file) {
        try {
            return Files.readAllLines(file).stream().map(String::strip).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> relativeLinks() {
        return prose.stream()
                .flatMap(line ->
                        LINK.matcher(CODE_SPAN.matcher(line).replaceAll("")).results())
                .map(link -> link.group(1))
                .filter(target -> !target.matches("[a-z]+:.*"))
                .toList();
    }

    /** Returns the fragments that lead to the headings, as GitHub makes them. */
    List<String> anchors() {
        return prose.stream()
                .filter(line -> line.matches("#+ .*"))
                .map(heading -> heading.replaceFirst("#+ ", "")
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("(?U)[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}
