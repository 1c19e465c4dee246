package io.ringsort.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.bench.measure.Json;
import io.ringsort.bench.suite.Group;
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
                         "primaryMetric": {"rawData": [%s]}, "secondaryMetrics": {"peak_resident": {"score": 310}}}
                        """.formatted(id, millis.length, Arrays.toString(millis))));
    }

    private String storeAndRender(Group group, Measurement... measurements) throws IOException {
        ReportDirectory report = new ReportDirectory(root);
        report.store(new GroupResults(group, CONDITIONS, List.of(measurements)));
        return Files.readString(report.render());
    }

    @Test
    void judgesRatiosAgainstTheirTargets() throws IOException {
        String page = storeAndRender(
                Group.HADOOP,
                measured("collector/tera/hadoop", 11_000, 12_000, 13_000),
                measured("collector/tera/plugin", 1000, 1000),
                measured("collector/words/hadoop", 14_900),
                measured("collector/words/plugin", 1000));

        assertThat(page)
                .contains("| tera, plugin | at least 12 times as fast as Hadoop | 12.0 ± 1.0 | met |")
                .contains("| words, plugin | at least 18 times as fast as Hadoop | 14.9 | **missed** |")
                .contains("| urls, plugin | at least 10 times as fast as Hadoop |  | not measured |")
                .contains("| tera | Hadoop | 12.0 ± 1.0 | 3 |");
        assertThat(ImageIO.read(root.resolve("plots/collector.png").toFile())).isNotNull();
    }

    @Test
    void judgesGrowthMemoryAndTheWorstPoint() throws IOException {
        storeAndRender(Group.PROCESSES, measured("process/sort/ringsort", 1000));
        String page = storeAndRender(
                Group.SWEEPS,
                measured("size/x1/hadoop", 90),
                measured("size/x1/plugin", 100),
                measured("size/x10/hadoop", 9000),
                measured("size/x10/plugin", 1000),
                measured("size/x100/plugin", 13_000));

        assertThat(page)
                .contains("| under 300 MB | 310 | **missed** |")
                .contains("| tera, x1 to x10 | at most 12 times the time | 10.0 | met |")
                .contains("| tera, x10 to x100 | at most 12 times the time | 13.0 | **missed** |")
                .contains("| 0.900 at size/x1 | **missed** |");
    }

    @Test
    void neverTakesTheSidesOfARatioFromTwoRuns() throws IOException {
        storeAndRender(Group.HADOOP, measured("collector/tera/hadoop", 12_000));
        String page = storeAndRender(Group.HADOOP, measured("collector/tera/plugin", 1000));

        assertThat(page).contains("| tera, plugin | at least 12 times as fast as Hadoop |  | not measured |");
    }
}
