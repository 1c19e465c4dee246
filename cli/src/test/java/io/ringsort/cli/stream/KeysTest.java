package io.ringsort.cli.stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Workspace;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop Streaming's properties for keys. The module {@code bench} compares them with Streaming itself. */
class KeysTest extends StreamFixture {
    private static final String TWO_FIELDS = "stream --mapper cat -Dstream.num.map.output.key.fields=2 ";
    private static final String ORDER = "-Dmapreduce.partition.keycomparator.options=";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-Dmapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator"
            })
    void numbersCompareByValue(String naming) {
        assertThat(stream("u\t9\nu\t10\nu\t07\nu\t1\nu\t-2.5\nu\n", TWO_FIELDS + naming, ORDER + "-k2,2n")
                        .quietOut())
                .isEqualTo("u\t\nu\t-2.5\t\nu\t1\t\nu\t07\t\nu\t9\t\nu\t10\t\n");
    }

    @Test
    void keysThatTieStayThemselvesAndEachIsTogether() {
        assertThat(stream("b\t1\tx\na\t1\ty\nb\t1\tz\n", TWO_FIELDS + "--reducer cat", ORDER + "-k2,2n")
                        .quietOut())
                .isEqualTo("a\t1\ty\nb\t1\tx\nb\t1\tz\n");
    }

    @Test
    void keyThatEndsAtAnotherSeparatorReachesOneReducer() {
        stream("k,1\nk,2\nk,3\nk,4\n", "stream --mapper cat --reducers 2 -Dstream.map.output.field.separator=,")
                .quietOut();

        assertThat(parts()).containsExactlyInAnyOrder("", "k\t1\nk\t2\nk\t3\nk\t4\n");
    }

    /** Every record is kept, through spills and a combiner, with a separator that a field's own bytes start like. */
    @ParameterizedTest
    @ValueSource(strings = {"", "--combiner cat"})
    void eachReducerHasWholeGroupsInTheOrderOfAListSort(String combiner) {
        Random random = new Random(1);
        List<String> lines = Stream.generate(() -> "g:" + random.nextInt(20) + "::" + "0".repeat(random.nextInt(2))
                        + random.nextInt(30) + "." + random.nextInt(3) + "::" + random.nextInt())
                .limit(30_000)
                .toList();
        String separators = Stream.of(
                        "stream.map.output.field",
                        "stream.reduce.input.field",
                        "stream.reduce.output.field",
                        "mapreduce.map.output.key.field",
                        "mapreduce.output.textoutputformat")
                .map(name -> " -D" + name + ".separator=::")
                .collect(joining());

        stream(
                        String.join("\n", lines),
                        TWO_FIELDS + combiner + separators + " --reducer cat --reducers 3 -Dsortmb=1",
                        "-Dmapreduce.partition.keypartitioner.options=-k1,1",
                        ORDER + "-k1,1 -k 2,2nr")
                .quietOut();

        List<String> sorted = lines.stream()
                .map(line -> line.split("::", -1))
                .sorted(Comparator.<String[], String>comparing(fields -> fields[0])
                        .thenComparing(fields -> new BigDecimal(fields[1]).negate())
                        .thenComparing(fields -> fields[1]))
                .map(fields -> String.join("::", fields))
                .toList();
        for (int part = 0; part < 3; part++) {
            int wanted = part;
            assertThat(parts().get(part).lines().toList())
                    .isNotEmpty()
                    .isEqualTo(sorted.stream()
                            .filter(line ->
                                    line.substring(0, line.indexOf("::")).hashCode() % 3 == wanted)
                            .toList());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stream.map.output=typedbytes                                | does not honour
            stream.non.zero.exit.is.failure=false                       | does not honour
            Stream.num.map.output.key.fields=2                          | does not honour
            mapreduce.partition.binarypartitioner.left.offset=1         | does not honour
            mapreduce.job.output.group.comparator.class=a.B             | does not honour
            mapreduce.job.output.key.comparator.class=a.B               | KeyFieldBasedComparator
            mapreduce.output.fileoutputformat.compress=yes              | true
            mapred.output.compressed=true                               | does not honour
            mapred.partitioner.class=a.B                                | KeyFieldBasedPartitioner
            stream.num.map.output.key.fields=0                          | at least 1
            stream.reduce.output.field.separator=                       | at least one character
            mapreduce.partition.keycomparator.options=-k2,2f            | only -n, -r and -k
            mapreduce.partition.keycomparator.options=-u                | only -n, -r and -k
            mapreduce.partition.keycomparator.options=k2                | only -n, -r and -k
            mapreduce.partition.keypartitioner.options=-k0              | counted from 1
            """)
    void whatIsNotHonouredIsRefusedByNameBeforeAnyWork(String assignment, String cause) {
        assertThat(stream("a\n", "stream -D" + assignment + " --mapper", "touch '" + dir + "/ran'")
                        .complaint())
                .contains(assignment.substring(0, assignment.indexOf('=')), cause);
        assertThat(dir.toFile().list()).containsExactly("in");
    }

    private List<String> parts() {
        return Stream.of(dir.resolve("out").toFile().list())
                .sorted()
                .filter(name -> name.startsWith("part-"))
                .map(name -> new Workspace(dir).read("out/" + name))
                .toList();
    }
}
