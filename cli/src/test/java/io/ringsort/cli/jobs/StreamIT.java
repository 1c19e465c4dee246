package io.ringsort.cli.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamIT {
    private static final String WORDS = """
            awk 'BEGIN { srand(1); for (i = 0; i < 400000; i++) print "w" int(rand() * 5000), "x" i % 7 }' > in
            tr ' ' '\\n' < in | sort | uniq -c | awk '{ print $2 "\\t" $1 }' > expected
            """;

    @TempDir
    Path dir;

    @Test
    void awkCountsWordsWithACombinerAndCounters() {
        Ringsort.Result result = Ringsort.shell(dir, WORDS + """
                sum='awk "{ n[\\$1] += \\$2 } END { for (w in n) print w \\"\\t\\" n[w] }"'
                ringsort -Dringsort.threads=2 stream --stats --reducers 3 --combiner "$sum" --reducer "$sum" \\
                  --mapper 'tr " " "\\n" | sed "s/$/\\t1/"; echo reporter:counter:g,tasks,2 >&2; echo "locale $LC_ALL" >&2' in out
                sort out/part-* | cmp - expected
                """);

        assertThat(result.exitCode()).as(result.err()).isZero();
        assertThat(result.err().lines())
                .contains("counter.g.tasks=4", "locale C")
                .noneMatch(line -> line.startsWith("reporter"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "kill -s TERM $job", "kill -s KILL $job"})
    void noProcessOutlivesTheJob(String ending) throws Exception {
        Ringsort.shell(dir, """
                seq 10 > in
                ringsort stream --mapper '(sleep 1000 >/dev/null 2>&1 & echo $! > pid.new; mv pid.new pid); cat; %s' in out & job=$!
                until [ -e pid ]; do sleep 0.1; done
                %s
                wait $job || true
                """.formatted(ending.isEmpty() ? "" : "sleep 1000", ending));

        Path status = Path.of("/proc", Files.readString(dir.resolve("pid")).strip(), "cwd");
        Ringsort.await("the straggler's end", () -> !Files.exists(status));
        assertThat(Files.exists(dir.resolve("out/_SUCCESS"))).isEqualTo(ending.isEmpty());
    }
}
