package io.ringsort.cli.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Ringsort;
import io.ringsort.cli.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BundledJobsIT {
    @TempDir
    Path dir;

    private String shell(String script) {
        return Ringsort.shell(dir, script).quietOut();
    }

    private Ringsort.Result ringsort(String arguments) {
        return Ringsort.run(dir, arguments.split(" "));
    }

    private Ringsort.Result inProcess(String arguments) {
        return new Workspace(dir).run(arguments);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(dir.resolve(name), text);
    }

    @Test
    void wordcountAgreesWithSortAndUniqOnAnyBytes() throws IOException {
        byte[] alphabet = " \t\r\n\f\u000b\u00a0\u00ffabcde".getBytes(ISO_8859_1);
        byte[] text = new byte[3_000_000];
        Random random = new Random(1);
        for (int i = 0; i < text.length; i++) {
            text[i] = alphabet[random.nextInt(alphabet.length)];
        }
        Files.write(dir.resolve("in put"), text);

        shell("gzip -1c 'in put' > again.gz");

        new Workspace(dir)
                .run(
                        "-Dsortmb=1 -Dmapred.max.split.size=700000 wordcount --reducers 3",
                        "./in put",
                        "./again.gz",
                        "./out")
                .quietOut();

        shell("""
                tr ' \\t\\r\\f' '\\n' < 'in put' | grep -av '^$' | sort | uniq -c | awk '{ print $2 "\\t" 2 * $1 }' > expected
                sort -m -t $'\\t' -k 1,1 out/part-r-0000[012] | cmp - expected
                """);
    }

    @Test
    void manyFilesAndManyReducersNeedFewDescriptors() throws IOException {
        Files.createDirectory(dir.resolve("in"));
        for (int file = 0; file < 2_000; file++) {
            write("in/" + file, "word" + file + " all\n");
        }

        assertThat(
                        shell(
                                "ulimit -n 128; ringsort wordcount --reducers 400 in out; ls out | wc -l; cat out/* | wc -l; grep -h all out/*"))
                .isEqualTo("401\n2001\nall\t2000\n");
    }

    @Test
    void aRefusalIsOneLineThatNamesThePath() throws IOException {
        write("in", "a");

        assertThat(ringsort("wordcount in gone out").complaint()).isEqualTo("ringsort: input gone does not exist");
        assertThat(inProcess("wordcount ./in ./in").complaint()).isEqualTo("ringsort: output in already exists");
        assertThat(inProcess("wordcount ./in ./in/out").complaint()).contains("in/out");
        assertThat(inProcess("wordcount --reducers 0 ./in ./out").complaint()).contains("reducers", "not 0");
        assertThat(Ringsort.names(dir)).containsExactly("in");
    }

    /** The digest and the checksum are those of Hadoop 3.4.2's TeraGen and TeraValidate, for this many rows. */
    @Test
    void teragenWritesHadoopsRowsAndTerasortKeepsTheirChecksum() {
        String checksum = "checksum\tc3283b549572\n";

        assertThat(inProcess("teragen --maps 3 100001 ./rows").quietOut()).isEqualTo(checksum);
        assertThat(shell("cat rows/part-m-* | sha256sum"))
                .startsWith("8a12e990dcb278a3a8debb75a9d1e8e0b6cf7f9d2f433d677f90295cb0f533ca");
        inProcess("-Dsortmb=1 terasort --reducers 4 ./rows ./sorted").quietOut();

        assertThat(inProcess("teravalidate ./sorted").quietOut()).isEqualTo(checksum);
        shell(
                "hex() { cat \"$1\"/part-* | basenc --base16 -w 200; }; hex rows | sort > expected; hex sorted | cmp - expected");
    }

    @ParameterizedTest
    @CsvSource({
        "a b d c e f, '', offset 300 of in/0",
        "a b d c e f, 300, offset 300 of in/0",
        "a b c e d f, 300, offset 400 of in/0",
        "b c d e f g, '', offset 0 of in/1"
    })
    void teravalidateFindsAMisorderWithinAndBetweenSplitsAndFiles(String keys, String splitBytes, String place)
            throws IOException {
        Files.createDirectory(dir.resolve("in"));
        write("in/0", Stream.of(keys.split(" ")).map(key -> key.repeat(100)).collect(Collectors.joining()));
        write("in/1", "f".repeat(100));

        Ringsort.Result result =
                inProcess((splitBytes.isEmpty() ? "" : "-Dmapred.max.split.size=" + splitBytes) + " teravalidate ./in");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.err()).contains("not sorted", place).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--reducers 3", "--map-side"})
    void joinAgreesWithGnuJoin(String mode) throws IOException {
        Random random = new Random(2);
        write(
                "left",
                IntStream.range(0, 20_000)
                        .mapToObj(i -> "l" + i + ",é" + random.nextInt(3_000) + ",\n")
                        .collect(Collectors.joining()));
        write(
                "right",
                IntStream.range(0, 4_000)
                        .mapToObj(i -> "é" + random.nextInt(4_000) + ",r" + i + "\n")
                        .collect(Collectors.joining()));

        shell("ringsort -Dsortmb=1 join " + mode + " -t , -1 2 left right out\n" + """
                join -t , -1 2 <(sort -t , -k 2,2 left) <(sort -t , -k 1,1 right) | sort > expected
                test -s expected
                sort out/part-* | cmp - expected
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--reducers 1", "--map-side"})
    void joinReadsFilesAsASpreadsheetSavesThem(String mode) throws IOException {
        write("left", "\ufeff\"Lee, \"\"A\"\"\",1\r\n\r\n,\r\nBo,\"2\"");
        write("right", "\ufeff1,tea\r\n,none\r\n2,\"jam, red\"\r\n");

        inProcess("join " + mode + " -t , -1 2 ./left ./right ./out").quietOut();

        assertThat(shell("cat out/part-*")).isEqualTo("\ufeff1,\"Lee, \"\"A\"\"\",tea\r\n\"2\",Bo,\"jam, red\"\r\n");
        assertThat(inProcess("join " + mode + " -t ; -2 2 ./left ./right ./bad").complaint())
                .contains("right:1:", "separator ';'");
        assertThat(inProcess("join " + mode + " -t , ./left ./right ./none").err())
                .contains("no keys matched");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--reducers 3", "--map-side"})
    void joinPutsHeadersFirstWhateverTheyCallTheKey(String mode) throws IOException {
        write("left", "\ufeffID,name\n1,Ada\n");
        write("right", "item, customer\ntea, 1\n");

        inProcess("join --header " + mode + " -t , -2 2 ./left ./right ./out").quietOut();

        assertThat(shell("cat out/part-*")).isEqualTo("\ufeffID,name,item\n1,Ada,tea\n");
    }

    @Test
    void secondarysortRanksEachNamesScores() throws IOException {
        write("in", "bo 5\nada -1\n\nada\t20\r\nada 3");
        write("bad", "ada 1\nbo 2.5\n");

        inProcess("secondarysort --reducers 2 ./in ./out").quietOut();

        assertThat(shell("sort out/part-*")).isEqualTo("ada\t1\t20\nada\t2\t3\nada\t3\t-1\nbo\t1\t5\n");
        assertThat(inProcess("secondarysort ./bad ./out2").complaint()).contains("offset 6 of bad", "'2.5'");
    }

    @Test
    void namesMayHoldSpacesAndCellsMayBeQuoted() throws IOException {
        write("scores", "New York\t12\n\"New York\" \"30\"\r\n");
        write("phones", "\"136\"\t\"1\"\t2\n136 3 4\n");
        write("bad", "ada 1 2\n");

        inProcess("secondarysort ./scores ./ranked").quietOut();
        inProcess("traffic ./phones ./totals").quietOut();

        assertThat(shell("cat ranked/part-* totals/part-r-00000"))
                .isEqualTo("New York\t1\t30\nNew York\t2\t12\n136\t4\t6\t10\n");
        assertThat(inProcess("secondarysort ./bad ./out").complaint()).contains("3 columns");
    }

    @Test
    void joinReadsPipesAndTheOtherJobsSayThatTheyCannot() {
        assertThat(
                        shell(
                                "printf 'id,a\\n1,x' | gzip | ringsort join --on id - <(printf 'id,b\\n1,y') out; cat out/part-*"))
                .isEqualTo("id,a,b\n1,x,y\n");
        assertThat(Ringsort.shell(dir, "ringsort wordcount <(echo a) counts").complaint())
                .contains("needs a regular file")
                .doesNotContain("java");
    }

    @Test
    void trafficGoesToAFileForEachPrefix() throws IOException {
        write(
                "in",
                "1\t13612345678\t10.0.0.1\texample.com\t10\t20\t200\n2\t13612345678\t10.0.0.1\t\t1\t2\t404\n139 5 6\n15 3 4\n");

        inProcess("traffic ./in ./out").quietOut();

        assertThat(shell("cd out; grep . part-*; ls | wc -l"))
                .isEqualTo(
                        "part-r-00000:13612345678\t11\t22\t33\npart-r-00003:139\t5\t6\t11\npart-r-00004:15\t3\t4\t7\n6\n");
        assertThat(inProcess("traffic --reducers 4 ./in ./four").complaint()).contains("key '15'", "partition 4");
    }

    @Test
    void runLoadsAChainFromAJarAndPassesItsArguments() throws IOException {
        Path source = Path.of("../core/src/test/java/io/ringsort/examples/TopWords.java")
                .toAbsolutePath();
        Path lib = Ringsort.LAUNCHER.getParent().resolveSibling("lib");
        write("--books", "b a b");
        shell("\"$JAVA_HOME/bin/javac\" -J-XX:TieredStopAtLevel=1 -nowarn -cp '" + lib + "/*' -d classes '" + source
                + "'\n\"$JAVA_HOME/bin/jar\" cf my.jar -C classes .");

        ringsort("run my.jar io.ringsort.examples.TopWords --books counts top").quietOut();

        assertThat(shell("cat top/part-*")).isEqualTo("2\tb\n1\ta\n");
        assertThat(inProcess("run ./my.jar Missing").complaint()).contains("no class Missing");
        assertThat(inProcess("run ./my.jar java.lang.String").complaint()).contains("does not implement");
        assertThat(inProcess("run ./my.jar io.ringsort.examples.TopWords").complaint())
                .contains("cannot build its jobs from []");
    }
}
