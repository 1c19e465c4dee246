package io.ringsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Types the {@code $} lines of a page's console blocks, in one directory, and expects the other lines as output. */
class ManualIT {
    private static final Pattern CONSOLE = Pattern.compile("```console\n(.*?)```", Pattern.DOTALL);
    private static final String PROMPT = "$ ";

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"recipes.md", "command.md", "tables.md", "report.md"})
    void examplesPrintWhatThePageShows(String page) throws IOException {
        List<MatchResult> blocks = CONSOLE.matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .toList();
        assertThat(blocks).isNotEmpty();
        for (MatchResult block : blocks) {
            String typed = block.group(1)
                    .lines()
                    .filter(line -> line.startsWith(PROMPT))
                    .map(line -> line.substring(PROMPT.length()))
                    .collect(Collectors.joining("\n"));
            List<String> shown = block.group(1)
                    .lines()
                    .filter(line -> !line.startsWith(PROMPT))
                    .toList();

            assertThat(Ringsort.shell(dir, "set +e; exec 2>&1\n" + typed).out().lines())
                    .as(typed)
                    .isEqualTo(shown);
        }
    }
}
