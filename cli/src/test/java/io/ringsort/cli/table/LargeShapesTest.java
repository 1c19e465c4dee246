package io.ringsort.cli.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Workspace;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that are huge in one way: in a cell, in their columns, or in their names. */
class LargeShapesTest {
    private Workspace work;

    @BeforeEach
    void enter(@TempDir Path dir) {
        work = new Workspace(dir);
    }

    @Test
    void aRowMayHaveSeveralCellsThatSpanManyPieces() {
        String cell = "\"" + "1,\"\"a\"\",b\n".repeat(700_000) + "\"";
        String huge = "2," + cell + "," + cell + "\n";

        String sorted = work.sort("k,a,b\n3,x,y\n" + huge + "1,x,y\n", "--csv --by k --parallel=3")
                .quietOut();

        assertThat(sorted.equals("k,a,b\n1,x,y\n" + huge + "3,x,y\n")).isTrue();
        assertThat(work.sort("k,a,b\n" + huge + "bad,x,y\n", "--csv --by k:n").complaint())
                .contains("in:1400003:");
    }

    @Test
    void thousandsOfColumnsAreMatchedByName() {
        int width = 16_000;
        work.write("left/a", line(width, i -> "c" + i) + line(width, i -> "" + i));
        work.write("left/b", line(width, i -> "C" + (width - 1 - i)) + line(width, i -> "" + (width - 1 - i)));
        work.write("right", "c0\n0\n");

        assertThat(work.runToOut("join --on c0 ./left ./right ./out").quietOut())
                .isEqualTo(line(width, i -> "c" + i) + line(width, i -> "" + i).repeat(2));
    }

    private static String line(int width, IntFunction<String> cell) {
        return IntStream.range(0, width).mapToObj(cell).collect(joining(",", "", "\n"));
    }

    @Test
    void linesOfJsonMayAllHaveOtherNames() {
        int count = 100_000;
        IntFunction<String> line = i -> "{\"a name of its own, " + i + "\":\"some text\",\"k\":" + i + "}\n";
        String backwards = IntStream.range(0, count)
                .mapToObj(i -> line.apply(count - 1 - i))
                .collect(joining());

        String sorted = work.sort(backwards, "--jsonl --by k:n --parallel=1").quietOut();

        assertThat(sorted.equals(IntStream.range(0, count).mapToObj(line).collect(joining())))
                .isTrue();
    }
}
