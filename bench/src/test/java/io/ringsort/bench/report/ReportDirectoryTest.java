package io.ringsort.bench.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.bench.measure.Json;
import io.ringsort.bench.process.Tool;
import io.ringsort.bench.suite.Group;
import io.ringsort.bench.suite.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportDirectoryTest {
    private static final Conditions CONDITIONS = new Conditions("2000-01-01", "a machine", "its software", 1, 60);

    @TempDir
    Path root;

    private static Measurement measured(String id, double... millis) throws IOException {
        return new Measurement(Json.MAPPER.readTree("""
                        {"params": {"id": "%s", "sortmb": "100"}, "measurementIterations": %d,
                         "primaryMetric": {"rawData": [%s]}, "secondaryMetrics": {"peak_resident": {"rawData": [[290, 310, 300]]}}}
                        """.formatted(id, millis.length, Arrays.toString(millis))));
    }

    private String storeAndRender(Group group, Measurement... measurements) throws IOException {
        ReportDirectory report = new ReportDirectory(root);
        String page = Files.readString(report.store(new GroupResults(group, CONDITIONS, List.of(measurements))));
        assertThat(report.render()).content(UTF_8).isEqualTo(page);
        return page;
    }

    @Test
    void showsMediansWithTheirRangesAndTheirRatio() throws IOException {
        String page = storeAndRender(
                Group.PROCESSES,
                measured("process/sort/gnu-sort", 20_000, 11_000, 12_000),
                measured("process/sort/ringsort", 2000, 1000));

        assertThat(page)
                .contains("| sort | GNU sort | 12.0 | 11.0 to 20.0 | 3 |  | 310 |")
                .contains("|  | Ringsort | 1.50 | 1.00 to 2.00 | 2 | 8.00 | 310 |");
        assertThat(ImageIO.read(root.resolve("plots/headlines.png").toFile())).isNotNull();
    }

    @Test
    void opensWithWhatIsGainedAndThenWhatIsLost() throws IOException {
        String page = storeAndRender(
                Group.PROCESSES,
                measured("process/sort/duckdb", 1000),
                measured("process/sort/gnu-sort", 9000, 8000, 7000),
                measured("process/sort/ringsort", 2000),
                measured("process/sort/copy", 500));

        assertThat(page.substring(0, page.indexOf("## Whole processes")))
                .containsSubsequence(
                        "is faster",
                        "| GNU sort | 4.00 | 2.00 (2.00 to 2.00) |",
                        "| 8.00 (7.00 to 9.00) |",
                        "is slower",
                        "| DuckDB | 0.500 |")
                .doesNotContain("copy");
    }

    @Test
    void neverTakesTheSidesOfARatioFromTwoRuns() throws IOException {
        storeAndRender(Group.HADOOP, measured("collector/tera/hadoop", 12_000));
        String page = storeAndRender(Group.HADOOP, measured("collector/tera/plugin", 1000));

        assertThat(page)
                .contains("| tera | Ringsort plugin | 1.00 | 1.00 to 1.00 | 1 |  |")
                .doesNotContain("12.0");
    }

    @Test
    void namesEveryToolWhetherOrNotItIsInstalled() {
        assertThat(Tool.values())
                .allSatisfy(tool -> assertThat(Texts.side(Trial.labelOf(tool))).isNotBlank());
    }

    @Test
    void thePublishedPageIsMadeFromThePublishedResults() throws IOException {
        ReportDirectory published = new ReportDirectory(Path.of("../perf-reports"));

        assertThat(published.root().resolve("README.md")).content(UTF_8).isEqualTo(Page.of(published.load()));
    }
}
