package io.ringsort.cli.sort;

import static io.ringsort.cli.Ringsort.names;
import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.InProcess;
import io.ringsort.cli.Prerequisite;
import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Sweeps;
import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortCommandIT {
    private static final Path DICTIONARY = Path.of("/usr/share/dictd/gcide.dict.dz");

    @TempDir
    Path dir;

    @Test
    void readsStandardInputWhenNoFileOrADashIsNamed() {
        String script = "echo m > file; printf 'z\\na' | ringsort sort; printf 'z\\na' | ringsort sort - file -";
        assertThat(shell(dir, script).quietOut()).isEqualTo("a\nz\na\nm\nz\n");
    }

    @Test
    void keepsCarriageReturnsAndAByteOrderMark() {
        assertThat(shell(dir, "printf '\\xef\\xbb\\xbfb\\r\\na\\r\\n\\r\\nc\\rd\\n' | ringsort sort")
                        .quietOut())
                .isEqualTo("\r\na\r\nc\rd\n\ufeffb\r\n");
    }

    @Test
    void takesAnyFileNameEvenInTheCLocale() {
        String script = """
                mkdir '我的 文件'; echo 乙 > '我的 文件/甲'; echo b > @list; echo a > -r; echo c > completion
                ringsort sort -o '我的 文件/丙' completion @list '我的 文件/甲' -- -r
                cat '我的 文件/丙'; rm -r '我的 文件'
                """;
        assertThat(shell(dir, script).quietOut()).isEqualTo("a\nb\nc\n乙\n");
    }

    @Test
    void endsQuietlyAndCleanlyWhenTheReaderLeaves() {
        Result result = shell(dir, "mkdir tmp; seq 300000 > in; ringsort sort -S1M -T tmp in | head -1");
        assertThat(result.out()).isEqualTo("1\n");
        assertThat(result.err()).isEmpty();
        assertThat(result.exitCode()).isEqualTo(141);
        assertThat(dir.resolve("tmp")).isEmptyDirectory();
    }

    @Test
    void knowsThatTheReaderHasLeftInAnyLanguage() {
        String german = "export LC_ALL=C.UTF-8 LANG=de_DE.UTF-8 LANGUAGE=de; ";
        Prerequisite.assume(
                shell(dir, german + "cat missing").err().contains("Verzeichnis"),
                "the test of translated errors",
                "Debian's libc-l10n");
        Result result = shell(dir, german + "seq 100000 > in; ringsort sort in | head -1");
        assertThat(result.err()).isEmpty();
        assertThat(result.exitCode()).isEqualTo(141);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ringsort sort in missing                    | cannot read missing: No such file or directory
            ringsort sort .                             | cannot read .: Is a directory
            ringsort sort <&-                           | cannot read standard input: Bad file descriptor
            ringsort sort in > /dev/full                | cannot write standard output: No space left on device
            ringsort --help > /dev/full                 | cannot write standard output: No space left on device
            JAVA_OPTS=-Dio.sort.factor=1 ringsort sort  | io.sort.factor
            TMPDIR=/proc ringsort sort -S1M in          | /proc
            """)
    void namesTheCauseInOneLine(String command, String cause) {
        Result result = shell(dir, "seq 200000 > in; " + command);
        assertThat(result.complaint()).contains(cause);
        assertThat(result.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -Dsortmb=abc sort ./in                  | sortmb
            sort -Dspillper=80 ./in                 | 0.8
            sort -S1M -T ./in/tmp ./in              | in/tmp
            sort -c ./in ./in                       | -c
            sort -o ./a -o ./b ./in                 | -o
            sort --report ./missing/r.html ./in     | missing/r.html
            """)
    void refusesArgumentsBeforeItReads(String arguments, String cause) throws IOException {
        Workspace work = new Workspace(dir);
        work.write("in", "");

        assertThat(work.run(arguments).complaint()).contains(cause);
        assertThat(names(dir)).containsExactly("in");
    }

    @ParameterizedTest
    @CsvSource({"-x,-x", "--debug,--debug", "--deb,--deb", "-k2x,x"})
    void refusesAFlagThatItLacksByName(String argument, String name) {
        assertThat(InProcess.run("sort", argument, "/dev/null").complaint())
                .contains("'" + name + "'", "not supported");
    }

    @Test
    void mergesMoreFilesThanItMayOpen() {
        String script = """
                for i in $(seq 300); do seq $i 300 3000 > part$i; done
                (ulimit -n 64; ringsort sort -mn part*) | cmp - <(seq 3000)
                rm part*
                for i in $(seq 60); do seq $i 60 3000 > part$i; done # fewer than one merge could read
                (ulimit -n 40; ringsort sort -mn part*) | cmp - <(seq 3000)
                """;
        assertThat(shell(dir, script).quietOut()).isEmpty();
    }

    @Test
    void threadsThatReadSideBySideKeepTiesInTheOrderOfFilesAndPipes() {
        String script = """
                { seq 60000 | sed 's/.*\\(.\\)/\\1 &/'; printf '5 %400000s\\n' long; seq 60000 | sed 's/.*\\(.\\)/\\1 x&/'; } > a
                { tac a; printf '5 no newline'; } > b
                LC_ALL=C sort -s -k1,1 a b <(tail -n +2 a) b > expected
                { read -r skipped; ringsort sort -s -k1,1 -S1M --parallel=7 a <(cat b) - b; } < a | cmp - expected
                """;
        assertThat(shell(dir, script).quietOut()).isEmpty();
    }

    @Test
    void spillsMoreWithHalfTheBufferOrALowerThreshold() throws IOException {
        shell(dir, "seq 300000 > in").quietOut();
        long spills = spills("-Dsortmb=2");
        assertThat(spills).isPositive();
        assertThat(spills("-Dsortmb=1")).isGreaterThan(spills);
        assertThat(spills("-Dsortmb=2 -Dspillper=0.2")).isGreaterThan(spills);
        assertThat(spills("")).isZero();
    }

    private long spills(String settings) throws IOException {
        Result result = new Workspace(dir).run(settings + " sort --stats -o /dev/null ./in");
        assertThat(result.err().lines()).allMatch(line -> line.matches("[\\w.]+=.+"));
        Properties statistics = new Properties();
        statistics.load(new StringReader(result.err()));
        assertThat(statistics).containsEntry("records", "300000");
        return Long.parseLong(statistics.getProperty("spills"));
    }

    /** Outside the sweeps only the first reads all 40 MB, which is more than the heap. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            none | ''           | 40M
            lz4  | ''           | 4M
            none | -fu          | 4M
            none | -k2,2n -k1br | 4M
            """)
    void sortsADictionaryThroughATinyBufferAndHeap(String compression, String flags, String sample) {
        Prerequisite.assume(Files.exists(DICTIONARY), "the sorts of real text", "Debian's dict-gcide");
        String script = """
                head -c %s <(zcat %s) > in
                JAVA_OPTS=-Xmx32m ringsort -Dsortmb=1 -Dio.sort.factor=2 -Dringsort.compress=%s sort %4$s in > ours
                sort %4$s in | cmp - ours
                """.formatted(Sweeps.FULL ? "1G" : sample, DICTIONARY, compression, flags);
        assertThat(shell(dir, script).quietOut()).isEmpty();
    }
}
