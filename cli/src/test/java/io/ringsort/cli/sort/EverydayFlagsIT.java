package io.ringsort.cli.sort;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Prerequisite;
import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Workspace;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags that stand for a pipeline are judged by that pipeline. */
class EverydayFlagsIT {
    private static final String SKEWED_LINES = new Random(5)
            .doubles(250_000)
            .mapToObj(share -> (int) (60_000 * Math.pow(share, 6)))
            .map(rank -> (rank % 2 == 0 ? "w" : "W").repeat(rank % 23) + " " + rank / 7 + "\n")
            .collect(Collectors.joining());

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            --count                     ; sort in | uniq -c
            --count -S1M --parallel=4   ; sort in | uniq -c
            --count -k2nr -S1M          ; sort -k2nr in | uniq -c
            --count -rf --limit 900     ; sort -rf in | uniq -c | sed -n 1,900p
            --limit 0                   ; true
            --limit 10 -s -k2,2n        ; sort -s -k2,2n in | sed -n 1,10p
            --limit 90000 -S1M          ; sort in | sed -n 1,90000p
            --limit 50 -u               ; sort -u in | sed -n 1,50p
            --limit 99999999999999999999 ; sort in
            --header -r                 ; head -1 in && tail -n +2 in | sort -r
            --header --limit 0 -m       ; head -1 in
            """)
    void givesWhatThePipelineDoes(String flags, String pipeline) {
        assertThat(new Workspace(dir).sort(SKEWED_LINES, flags).quietOut())
                .isEqualTo(shell(dir, pipeline).quietOut());
    }

    @Test
    void countsInAMergeAndPastTheWidthOfItsColumn() {
        String script = """
                head -n 10000001 <(yes) > many; printf 'a\\ny\\n' > few
                JAVA_OPTS= ringsort sort -m --count many few
                printf 'b\\0a\\0b' | ringsort sort -z --count | tr '\\0' /
                """;
        assertThat(shell(dir, script).quietOut()).isEqualTo("      1 a\n10000002 y\n      1 a/      2 b/");
    }

    @Test
    void aFirstLineThatIsNotTheOthersHeaderIsNotDropped() {
        Workspace work = new Workspace(dir);
        work.write("same", "name\r\na\n");
        work.write("other", "c\n");

        assertThat(work.sort("name\nb\n", "--header ./same").quietOut()).isEqualTo("name\na\nb\n");
        assertThat(work.sort("name\nb\n", "--header ./other").complaint()).contains("headers differ", "'c'");
    }

    @ParameterizedTest
    @CsvSource({"gzip", "bzip2", "xz", "zstd"})
    void readsAndWritesWhatTheToolDoesAndNoticesACut(String tool) {
        Prerequisite.assume(shell(dir, "type " + tool).exitCode() == 0, "compressed sorts", tool);
        Workspace work = new Workspace(dir);
        shell(dir, "seq 50000 > in; (echo n; cat in) | %s > table; head -c -9 table > cut".formatted(tool))
                .quietOut();

        shell(dir, """
                (%1$s < in; %1$s < in) | ringsort sort --decompress --write-as %1$s - in | %1$s -d | cmp - <(sort in in in)
                """.formatted(tool)).quietOut();
        assertThat(work.runToOut("sort --csv --by n:nr --limit 1 -o ./out ./table")
                        .quietOut())
                .isEqualTo("n\n50000\n");
        assertThat(work.run("sort --decompress -o ./out ./cut").complaint()).contains("cannot read cut");
    }

    @Test
    void compressedBytesAreSortedAsTheyAreWithAWarning() {
        Result result = shell(dir, "seq 999 | gzip > in; ringsort sort in | cmp - <(sort in)");

        assertThat(result.exitCode()).isZero();
        assertThat(result.err())
                .contains("in seems to be in gzip", "--decompress")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --limit -1         | whole number
            --count -u         | --count and -u
            --count -s -k1     | side by side
            --write-as zip     | gzip, bzip2, xz, zstd
            --by a             | needs --csv
            --lim 1            | is not supported
            """)
    void refusesWhatItCannotDo(String flags, String cause) {
        assertThat(new Workspace(dir).sort("a\n", flags).complaint()).contains(cause);
    }
}
