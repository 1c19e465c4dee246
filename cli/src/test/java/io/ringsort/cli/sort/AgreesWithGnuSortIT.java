package io.ringsort.cli.sort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.InProcess;
import io.ringsort.cli.Ringsort;
import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Sweeps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same arguments to both programs. {@code -Dsort.seeds=N} runs more than the usual number of seeds. */
class AgreesWithGnuSortIT {
    private static final int SEEDS = Integer.getInteger("sort.seeds", Sweeps.FULL ? 320 : 80);

    @TempDir
    Path dir;

    @Test
    void onRandomLinesAndFlags() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomLines random = new RandomLines(seed);
            boolean zero = seed % 5 == 0;
            List<String> args = with(random.flags(zero), random.threads());
            for (int file = 0; file <= seed % 3; file++) {
                args.add(write("in" + file, random.file(150, zero)));
            }
            assertSameOutput(seed, args);
        }
    }

    @Test
    void whenItSpills() throws IOException {
        for (int seed = 0; seed < SEEDS / 40; seed++) {
            RandomLines random = new RandomLines(seed);
            List<String> args = random.flags(false);
            args.addAll(List.of("-S1M", random.threads(), "-T", dir.toString()));
            args.add(write("in", random.file(100_000, false)));
            assertSameOutput(seed, args);
        }
    }

    @Test
    void whenMerging() throws IOException {
        for (int seed = 0; seed < SEEDS / 4; seed++) {
            RandomLines random = new RandomLines(seed);
            boolean zero = seed % 5 == 0;
            List<String> flags = random.flags(zero);
            List<String> args = with(flags, "-m", random.threads());
            int files = seed % 50 == 1 ? 70 : 1 + seed % 4;
            for (int file = 0; file < files; file++) {
                byte[] sorted = gnu(with(flags, write("unsorted", random.file(seed % 10 == 0 ? 3000 : 60, zero))))
                        .bytes();
                args.add(write("in" + file, sorted));
            }
            assertSameOutput(seed, args);
        }
    }

    @Test
    void whenChecking() throws IOException {
        for (int seed = 0; seed < SEEDS / 3; seed++) {
            RandomLines random = new RandomLines(seed);
            List<String> flags = random.flags(false);
            byte[] sorted =
                    gnu(with(flags, write("unsorted", random.file(40, false)))).bytes();
            String tail = new String(random.file(seed % 3, false), ISO_8859_1);
            String in = write("in", (new String(sorted, ISO_8859_1) + tail).getBytes(ISO_8859_1));
            List<String> args = with(flags, seed % 4 == 0 ? "-C" : seed % 4 == 1 ? "-cu" : "-c", in);

            Result expected = gnu(args);
            Result actual = ours(args);

            assertThat(actual.exitCode()).as("seed %d: %s", seed, args).isEqualTo(expected.exitCode());
            if (expected.exitCode() < 2) {
                assertThat(actual.err())
                        .as("seed %d: %s", seed, args)
                        .isEqualTo(expected.err().replaceFirst("^sort", "ringsort"));
            }
        }
    }

    @Test
    void onLinesLargerThanEveryBuffer() throws IOException {
        String huge = "x".repeat(3 << 20);
        String in = write("in", ("b 2\n" + huge + "b 1\nx 3\n" + huge + "a 1\n" + huge + "b 1").getBytes(ISO_8859_1));
        for (String flags : List.of("-r", "-u", "-fs", "-k2n")) {
            assertSameOutput(0, List.of("-S1M", flags, in));
        }
    }

    @Test
    void onEveryByteValue() throws IOException {
        StringBuilder text = new StringBuilder();
        for (char b = 0; b < 256; b++) {
            text.append(b).append('\n').append(String.valueOf(b).repeat(9)).append('\n');
        }
        String in = write("in", text.toString().getBytes(ISO_8859_1));
        for (String flags :
                List.of("-s", "-fs", "-fu", "-bs", "-ns", "-k1r", "-ds", "-is", "-Vs", "-gs", "-hs", "-Ms")) {
            assertSameOutput(0, List.of(flags, in));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-r -r",
                "-nrk2",
                "-t= -k2",
                "-nt= -k2",
                "-t = -k2",
                "-t== -k2",
                "-t, -t,",
                "-t, -t:",
                "-tab",
                "-t -r",
                "--rev --uniq",
                "--numeric --key 2",
                "--",
                "-k0",
                "-k1.0",
                "-k1,0",
                "-k1,1.0",
                "-k2,1",
                "-k1x",
                "-k,2",
                "-k1,",
                "-k99999999999999999999",
                "-k1.99999999999",
                "-k1,1.99999999999",
                "-S 1b",
                "-S 0",
                "-S 10%",
                "-S 100%",
                "-S 5T",
                "-S 2000",
                "-S 1m",
                "-S 1x",
                "-S 1MB",
                "-S -1",
                "--parallel=0",
                "--parallel=x",
                "--parallel=4000",
                "-c",
                "-cC",
                "--check=silent",
                "--reverse=false",
                "--sort=n",
                "--sort=ge -k2",
                "--sort=",
                "--sort=x",
                "--sort=v --sort=n",
                "--so=month",
                "--check=q",
                "--check=d",
                "--check=",
                "--ch=s",
                "--c",
                "--f=,",
                "--h",
                "--m",
                "--r",
                "--b=1M",
                "--ver",
                "--sta",
                "--no",
                "--rep=x.html",
                "--re",
                "--st",
                "--s",
                "--ra",
                "--n -k2",
                "--ignore-n",
                "--ignore-",
                "--d",
                "--di",
                "--g",
                "--hu",
                "--mo",
                "--version-",
                "--batch-size=2",
                "--ba=1",
                "--batch-size=x",
                "--batch-size=5000",
                "--batch-size=99999999999",
                "--compress-program=gzip",
                "--co=a --co=b",
                "+1",
                "+1n",
                "+1 -2",
                "+0.1 -0.3",
                "+0 -0",
                "+1nr -2 +0",
                "+1 -2x",
                "+1x",
                "+",
                "-1",
                "-k +2",
                "-y 5",
                "-y -r",
                "-y0",
                "-nM",
                "-hg",
                "-dn",
                "-di",
                "-k1n -M -h",
                "-k1,1Vn",
                "-R --random-source=/dev/null",
                "--random-source=a --random-source=b",
                "--files0-from=/dev/null",
                "-m"
            })
    void onHowArgumentsAreRead(String arguments) throws IOException {
        String in = write("in", "b=10 9\na=9,x 10\nB=9 -1\nb=10 9\n".getBytes(ISO_8859_1));
        assertSameOutput(0, with(List.of(arguments.split(" ")), in));
    }

    @ParameterizedTest
    @ValueSource(strings = {"A\0B\0", "A\0B", "A\0A\0", "", "\0", "A\0\0B", "A\0-\0", "A\nB\n"})
    void onListsOfFiles(String names) throws IOException {
        String list = names.replace("A", write("a b", "2\n1".getBytes(ISO_8859_1)))
                .replace("B", write("c\nd", "0\n".getBytes(ISO_8859_1)));
        assertSameOutput(0, List.of("--files0-from=" + write("list", list.getBytes(ISO_8859_1))));
    }

    /** Random lines have none, since GNU sort tells two equal ones apart by memory that it never set. */
    @Test
    void onWhereNansGo() throws IOException {
        assertSameOutput(0, List.of("-g", write("in", "-inf\n-nan\n0\nNaN\nx\n".getBytes(ISO_8859_1))));
    }

    @Test
    void shuffleKeepsEqualKeysTogetherAndFollowsItsSource() throws IOException {
        String in = write(
                "in",
                IntStream.range(0, 3000)
                        .mapToObj(n -> (n % 2 == 0 ? "k" : "K") + n % 101 + " " + n + "\n")
                        .collect(Collectors.joining())
                        .getBytes(ISO_8859_1));
        List<List<String>> results = new ArrayList<>();
        for (String seed : List.of("0123456789abcdef", "0123456789abcdef", "0123456789abcdeg")) {
            Path out = dir.resolve("out");
            ours(List.of("-k1,1Rf", "--random-source", write("seed", seed.getBytes(ISO_8859_1)), "-o" + out, in))
                    .quietOut();
            results.add(Files.readAllLines(out));
        }

        assertThat(results.get(0)).isEqualTo(results.get(1)).isNotEqualTo(results.get(2));
        assertThat(results.get(0).stream().sorted().toList())
                .isEqualTo(Files.readAllLines(Path.of(in)).stream().sorted().toList());
        List<String> keys = results.get(0).stream()
                .map(line -> line.substring(1, line.indexOf(' ')))
                .toList();
        assertThat(IntStream.range(1, keys.size())
                        .filter(i -> !keys.get(i).equals(keys.get(i - 1)))
                        .count())
                .isEqualTo(100);
    }

    private void assertSameOutput(int seed, List<String> args) throws IOException {
        Path expected = dir.resolve("expected");
        Path actual = dir.resolve("actual");
        Files.deleteIfExists(expected);
        Files.deleteIfExists(actual);

        Result gnu = gnu(with(List.of("-o" + expected), args.toArray(new String[0])));
        Result ours = ours(with(List.of("-o" + actual), args.toArray(new String[0])));

        assertThat(ours.exitCode())
                .as("seed %d: %s: %s", seed, args, ours.err())
                .isEqualTo(gnu.exitCode());
        if (gnu.exitCode() == 0) {
            assertThat(Files.mismatch(actual, expected))
                    .as("first difference, seed %d: %s", seed, args)
                    .isEqualTo(-1);
        } else {
            assertThat(ours.err()).startsWith("ringsort: ").hasLineCount(1);
            assertThat(actual).doesNotExist();
        }
    }

    private static Result gnu(List<String> args) {
        ProcessBuilder sort = new ProcessBuilder(with(List.of("sort"), args.toArray(new String[0])));
        sort.environment().put("LC_ALL", "C");
        return Ringsort.finish(sort);
    }

    private static Result ours(List<String> args) {
        return InProcess.run(Stream.concat(Stream.of("sort"), args.stream()).toArray(String[]::new));
    }

    private static List<String> with(List<String> first, String... more) {
        List<String> all = new ArrayList<>(first);
        all.addAll(List.of(more));
        return all;
    }

    private String write(String name, byte[] content) throws IOException {
        return Files.write(dir.resolve(name), content).toString();
    }
}
