package io.ringsort.release;

import static io.ringsort.release.Page.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocsTest {
    private static final String EXAMPLE = "core/src/test/java/io/ringsort/examples/SortPayments.java";

    static Stream<Path> pages() throws IOException {
        return Stream.concat(
                        Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")),
                        filesIn(ROOT.resolve("docs")).stream())
                .filter(file -> file.toString().endsWith(".md"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesQuoteCodeThatTestsRunAndLinksResolve(Path page) throws IOException {
        assertThat(faults(page)).as(page.toString()).isEmpty();
    }

    @Test
    void eachKindOfFaultIsFound(@TempDir Path directory) throws IOException {
        Path page = Files.writeString(directory.resolve("page.md"), """
                # A `title`, too
                [good](page.md#a-title-too) `[code](none)` [bad](gone.md) [worse](#nowhere)
                ```java
                ```
                <!-- example: Gone.java -->
                ```java
                ```
                <!-- example: %s -->
                ```java
                public class SortPayments {
                import io.ringsort.Sorter;
                ```
                <!-- example: core/src/main/java/module-info.java -->
                ```java
                ```
                """.formatted(EXAMPLE));
        assertThat(faults(page))
                .containsExactly(
                        "line 3: no <!-- example: PATH --> just above the block",
                        "line 6: there is no Gone.java",
                        "line 9: not in " + EXAMPLE + ", in this order: import io.ringsort.Sorter;",
                        "line 14: no test names core/src/main/java/module-info.java",
                        "broken link: gone.md",
                        "broken link: #nowhere");
    }

    private static List<String> faults(Path file) throws IOException {
        Page page = Page.read(file);
        List<String> faults = new ArrayList<>();
        for (Page.Example example : page.examples()) {
            String fault = faultOf(example);
            if (fault != null) {
                faults.add("line " + example.line() + ": " + fault);
            }
        }
        page.relativeLinks().stream()
                .filter(link -> !resolves(file, link))
                .forEach(link -> faults.add("broken link: " + link));
        return faults;
    }

    private static String faultOf(Page.Example example) throws IOException {
        if (example.source() == null) {
            return "no <!-- example: PATH --> just above the block";
        }
        Path source = ROOT.resolve(example.source());
        if (!Files.isRegularFile(source)) {
            return "there is no " + example.source();
        }
        List<String> rest = Page.strippedLines(source);
        for (String line :
                example.code().stream().filter(line -> !line.isEmpty()).toList()) {
            if (!rest.contains(line)) {
                return "not in " + example.source() + ", in this order: " + line;
            }
            rest = rest.subList(rest.indexOf(line) + 1, rest.size());
        }
        return isTestOrNamedByOne(source) ? null : "no test names " + example.source();
    }

    /** A test of its module must name the class; in lower case too, as a bundled job's command does. */
    private static boolean isTestOrNamedByOne(Path source) throws IOException {
        String name = source.getFileName().toString().replace(".java", "");
        Pattern mention = Pattern.compile("(?i)\\b" + Pattern.quote(name) + "\\b(?!\\.java)");
        return filesIn(ROOT.resolve(ROOT.relativize(source).getName(0)).resolve("src/test/java")).stream()
                .filter(file -> file.toString().matches(".*(Test|IT)\\.java"))
                .anyMatch(test -> Page.strippedLines(test).stream().anyMatch(mention.asPredicate()));
    }

    private static boolean resolves(Path page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1
                        || !target.toString().endsWith(".md")
                        || Page.read(target).anchors().contains(parts[1]));
    }

    private static List<Path> filesIn(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.sorted().toList();
        }
    }
}
