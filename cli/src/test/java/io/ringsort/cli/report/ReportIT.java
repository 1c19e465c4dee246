package io.ringsort.cli.report;

import static io.ringsort.cli.Ringsort.names;
import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.ringsort.cli.Prerequisite;
import io.ringsort.cli.Ringsort;
import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import io.ringsort.cli.report.Report.Fill;
import io.ringsort.cli.report.Report.SettingValue;
import io.ringsort.cli.report.Report.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportIT {
    private static final String SPILLING_SORT = "-Dio.sort.factor=2 sort -S1M --report ./run.html -o ./out ./in";

    @TempDir
    Path dir;

    @BeforeEach
    void writeInput() {
        shell(dir, "seq -w 249999 > in").quietOut();
    }

    private Result run(String arguments) {
        return new Workspace(dir).run(arguments);
    }

    private Report report() throws IOException {
        return JSON.std.beanFrom(Report.class, Files.readString(dir.resolve("run.json")));
    }

    /** Returns the page as a browser with no network has drawn it. */
    private Document rendered() {
        Prerequisite.assume(shell(dir, "command -v chromium").exitCode() == 0, "the browser tests", "chromium");
        Result browser = shell(dir, """
                chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \\
                  --disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' \\
                  $([ $UID != 0 ] || echo --no-sandbox) --user-data-dir=profile --enable-logging=stderr \\
                  --dump-dom "file://$PWD/run.html"
                """);
        assertThat(browser.exitCode()).as(browser.err()).isZero();
        assertThat(browser.err()).as("errors of the page").doesNotContain(":CONSOLE");
        return Jsoup.parse(browser.out());
    }

    @Test
    void theJsonKeepsItsPromisedNames() throws IOException {
        run(SPILLING_SORT).quietOut();
        Map<?, ?> json = JSON.std.mapFrom(Files.readString(dir.resolve("run.json")));
        Map<?, ?> run = first(json, "runs");
        Map<?, ?> thread = first(run, "threads");

        assertThat(json.get("version")).isEqualTo(1);
        assertThat(keys(json))
                .contains("format", "ringsortVersion", "arguments", "startedAt", "exitCode")
                .doesNotContain("failure");
        assertThat(keys(run)).contains("name", "seconds", "statistics", "counters", "advice", "partitionBytes");
        assertThat(keys(first(run, "settings"))).contains("name", "value", "origin");
        assertThat(keys(first(thread, "spans"))).contains("phase", "start", "end");
        assertThat(keys(first(thread, "ringFill"))).contains("at", "fill");
    }

    private static Map<?, ?> first(Map<?, ?> parent, String list) {
        return (Map<?, ?>) ((List<?>) parent.get(list)).get(0);
    }

    private static List<Object> keys(Map<?, ?> object) {
        return List.copyOf(object.keySet());
    }

    @Test
    void theJsonTellsWhatASortDid() throws IOException {
        run(SPILLING_SORT + " --parallel=2 -Dio.sort.spill.percent=0.7").quietOut();
        Report.Run run = report().runs().get(0);

        assertThat(run.settings())
                .contains(
                        new SettingValue("sortmb", "1", "flag or code"),
                        new SettingValue("spillper", "0.7", "property io.sort.spill.percent"),
                        new SettingValue("ringsort.compress", "none", "default"));
        assertThat(run.statistics()).containsEntry("records", 249_999L).containsEntry("bytes", 6 * 249_999L);
        assertThat(run.threads()).hasSize(2);
        assertThat(run.threads().stream().flatMap(thread -> thread.spans().stream()))
                .allMatch(span -> 0 <= span.start() && span.start() < span.end() && span.end() <= run.seconds())
                .extracting(Span::phase)
                .contains("collect", "sort", "spill", "merge", "reduce");
        assertThat(run.threads().get(0).ringFill())
                .extracting(Fill::fill)
                .allMatch(fill -> fill >= 0 && fill <= 1)
                .anyMatch(fill -> fill > 0.7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-c", "-m -o ./out"})
    void aRunWithoutABufferIsReportedToo(String flags) throws IOException {
        run("sort --report ./run.html ./in " + flags).quietOut();
        assertThat(report().runs().get(0).statistics()).containsEntry("records", 249_999L);
    }

    @Test
    void otherJsonOfTheSameNameIsNeverReplaced() throws IOException {
        Files.writeString(dir.resolve("run.json"), "{}");
        assertThat(run(SPILLING_SORT).complaint()).contains("run.json");
        assertThat(dir.resolve("run.json")).hasContent("{}");
        assertThat(names(dir)).containsExactly("in", "run.json");
    }

    @Test
    void thePageDrawsAllOfTheDataWithoutAnyOtherFile() throws IOException {
        run(SPILLING_SORT + " -Dspillper=0.02").quietOut();
        Report.Run run = report().runs().get(0);
        Files.delete(dir.resolve("run.json"));

        Document page = rendered();

        assertThat(page.select(".advice").eachText()).isNotEmpty().isEqualTo(run.advice());
        assertThat(page.select(".timeline rect"))
                .hasSize(run.threads().stream()
                        .mapToInt(thread -> thread.spans().size())
                        .sum());
        assertThat(page.select(".ring polyline")).isNotEmpty();
        assertThat(page.select("tr").eachText()).contains("sortmb 1 flag or code", "records 249,999");
        assertThat(page.select("[src], [href]")).isEmpty();
    }

    @Test
    void aJobsPageShowsItsCountersPartitionsAndReducers() throws IOException {
        Result job = run("wordcount --stats --report ./run.html --reducers 5 ./in ./counts");
        Report.Run run = report().runs().get(0);

        assertThat(job.err().lines())
                .contains(
                        "run=wordcount",
                        "records=249999",
                        "spills=" + run.statistics().get("spills"))
                .anyMatch(line -> line.matches("counter\\..*\\.REDUCE_OUTPUT_RECORDS=249999"));
        assertThat(run.partitionBytes()).hasSize(5).allMatch(bytes -> bytes > 250_000);
        Document page = rendered();
        assertThat(page.select(".partitions rect")).hasSize(5);
        assertThat(page.select(".legend span").eachText()).contains("collect", "sort", "merge", "reduce");
        assertThat(page.select("tr").eachText()).contains("MAP_INPUT_RECORDS 249,999");
    }

    @Test
    void aMapOnlyJobIsReportedToo() throws IOException {
        run("--report ./run.html teragen 1000 ./rows").quietOut();
        Report.Run run = report().runs().get(0);
        assertThat(run.counters().values())
                .anyMatch(group -> Long.valueOf(1000).equals(group.get("MAP_OUTPUT_RECORDS")));
        assertThat(run.threads()).isNotEmpty();
    }

    @Test
    void namesStayTextEvenInTheReportOfAFailure() throws IOException {
        String name = "</script><b>bold</b><!--&amp;{{script}}{{data}}$1\\";
        assertThat(Ringsort.run(dir, "sort", "--report", "run.html", name).complaint())
                .contains(name);

        Document page = rendered();

        assertThat(report().exitCode()).isEqualTo(2);
        assertThat(page.select("h1").text()).endsWith(name);
        assertThat(page.select(".failure").text()).isEqualTo("cannot read " + name + ": No such file or directory");
        assertThat(page.select("b")).isEmpty();
    }
}
