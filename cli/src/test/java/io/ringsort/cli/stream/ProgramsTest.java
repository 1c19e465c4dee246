package io.ringsort.cli.stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program is given, and what becomes of its lines and its end. */
class ProgramsTest extends StreamFixture {
    private static String numbers(int count) {
        return IntStream.range(0, count).mapToObj(n -> 1_000_000 + n + "\tv\n").collect(joining());
    }

    @Test
    void linesPassAsHadoopStreamingPassesThem() throws IOException {
        Workspace work = new Workspace(dir);
        Files.write(
                dir.resolve("in"), new byte[] {-17, -69, -65, 'b', '\t', '1', '\t', '2', '\r', '\n', -1, '\n', 'a'});

        work.run("stream --mapper cat ./in ./sorted").quietOut();
        work.run(
                        "stream --reducers 0 ./in ./mapped --mapper",
                        "wc -l | tr -d '\\n'; printf '\\t%s' \"$mapreduce_map_input_file\"")
                .quietOut();

        assertThat(dir.resolve("sorted/part-r-00000"))
                .hasBinaryContent(new byte[] {'a', '\t', '\n', 'b', '\t', '1', '\t', '2', '\n', -1, '\t', '\n'});
        assertThat(work.read("mapped")).isEqualTo("3\t" + dir.resolve("in") + "\n");
    }

    @Test
    void anyLineEndEndsARecordEvenBetweenTwoWrites() {
        String mapper = "printf 'a\\r\\rb\\r'; sleep 0.1; printf '\\nc'; sleep 0.1; printf 'd\\r\\n\\ne'";

        assertThat(stream("", "stream --reducers 0 --mapper", mapper).quietOut())
                .isEqualTo("a\t\n\t\nb\t\ncd\t\n\t\ne\t\n");
    }

    @Test
    void environmentHasThePropertiesAndTheTasksNumber() {
        String show = "cat >/dev/null; echo $mapreduce_task_ismap $mapreduce_task_partition $mapred_task_partition"
                + " $mapreduce_job_reduces \"$my_own_name\" $after";

        assertThat(stream(
                                "a\n",
                                "-Dmy.own-name=$(x)=y stream -D after=1 -D=after=2 --reducers 2 --mapper cat --reducer",
                                show)
                        .quietOut())
                .isEqualTo("false 0 0 2 $(x)=y 2\t\nfalse 1 1 2 $(x)=y 2\t\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapreduce.job.reduces", "mapred.reduce.tasks"})
    void propertyMayAskForNoReducers(String name) {
        String mapper = "sed \"s/^/$mapreduce_task_ismap $mapreduce_task_partition /\"";

        assertThat(stream("b\nc\na\n", "stream -Dmapred.max.split.size=3 -D" + name + "=0 --mapper", mapper)
                        .quietOut())
                .isEqualTo("true 0 b\t\ntrue 0 c\t\ntrue 1 a\t\n");
    }

    @Test
    void outputThatComesAfterTheCommandHasEndedIsKept() {
        String late = "bash -c 'exec > >(sleep 3; cat); cat'";

        assertThat(stream(numbers(1000), "stream --mapper cat --reducer", late).quietOut())
                .isEqualTo(numbers(1000));
    }

    @Test
    void soAreCountersAndFilesThatComeLate() {
        String late =
                "cat; (sleep 0.3; echo whole > '" + dir + "/side'; echo reporter:counter:g,late,7 >&2) >/dev/null &";

        Result result = stream("a\n", "stream --stats --mapper", late);

        assertThat(result.err().lines()).contains("counter.g.late=7");
        assertThat(dir.resolve("side")).hasContent("whole");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3      | --mapper                | cat; exit 3       | the mapper 'cat; exit 3' exited with status 3
            200000 | --mapper cat --reducer  | kill -9 $$        | exited with status 137
            200000 | --mapper                | head -1           | exited without reading all of its input
            3      | --mapper cat --combiner | true              | the combiner 'true' exited without reading all
            200000 | --timeout 1 --mapper    | exec sleep 4713   | has neither read nor written for 1 s
            3      | --timeout 1 --mapper    | cat; sleep 4713 & | has kept its output open and silent for 1 s
            3      | --mapper                | cat; kill -9 0    | was killed
            """)
    void programThatFailsStopsReadingOrFallsSilentFailsTheJob(int lines, String flags, String command, String message) {
        assertThat(stream(numbers(lines), "stream " + flags, command).complaint())
                .contains(message);
        assertThat(dir.toFile().list()).containsExactly("in");
    }

    @Test
    void aMissingOutputOrAFlagOfSortIsNamed() {
        Workspace work = new Workspace(dir);

        assertThat(work.run("stream --mapper cat ./in").complaint()).contains("a directory to create");
        assertThat(work.run("stream -S 200M --mapper cat ./in ./out").complaint())
                .contains("Unknown option: '-S'");
    }
}
