package io.ringsort.release;

import static io.ringsort.release.Consumer.VERSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.ringsort.buffer.testing.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds and runs a user's project against the packaged jars, on the class path and on the module path. */
class ConsumerIT {
    private static final String EXAMPLES = "core/src/test/java/io/ringsort/examples/";
    private static final String INPUT = "\uFEFFto be\r\nor not\r\n中文\r\nto be";

    /** The lines that each example writes, in a file or in a directory of parts. */
    private static final Map<String, List<String>> EXPECTED = Map.of(
            EXAMPLES + "SortPayments.java",
            List.of("2026-02-27 -15 refund", "2026-02-27 4.5 null", "2026-03-01 900.00 rent"),
            EXAMPLES + "WordCount.java",
            List.of("be\t2", "not\t1", "or\t1", "to\t2", "中文\t1"));

    @TempDir
    private Path directory;

    /** Each JDK and each line of Agrona; in the full matrix, every pair of them. */
    static Stream<Arguments> platforms() {
        return Stream.of(arguments(17, 1), arguments(25, 2), arguments(17, 2), arguments(25, 1))
                .limit(Boolean.getBoolean("matrix") ? 4 : 2);
    }

    @ParameterizedTest(name = "JDK {0}, Agrona {1}.x")
    @MethodSource("platforms")
    void oneDependencyRunsTheExamples(int jdk, int agronaLine) throws Exception {
        assertThat(Page.read(Page.ROOT.resolve("README.md")).examples())
                .map(Page.Example::source)
                .filteredOn(source -> source.startsWith("core/"))
                .as("the README's examples")
                .isSubsetOf(EXPECTED.keySet());
        Consumer consumer = new Consumer(directory, Jdk.of(jdk));
        Map<String, List<String>> examples = new TreeMap<>();
        for (var example : EXPECTED.entrySet()) {
            examples.put(consumer.addSource(example.getKey()), example.getValue());
        }
        String agrona = System.getProperty("agrona.versions").split(",")[agronaLine - 1];
        consumer.build(
                "module consumer { requires io.ringsort; %s opens consumer to io.ringsort.codec; opens io.ringsort.examples to io.ringsort.codec; }"
                        .formatted(agronaLine == 2 ? "requires org.agrona;" : ""),
                agronaLine == 2 ? List.of("-Dagrona.version=" + agrona) : List.of());
        assertThat(consumer.dependencies())
                .map(jar -> jar.replaceFirst("(?<=lz4-java).*", ""))
                .containsExactlyInAnyOrder(
                        "ringsort-core-" + VERSION + ".jar",
                        "ringsort-offheap-buffer-" + VERSION + ".jar",
                        "ringsort-codecs-" + VERSION + ".jar",
                        "agrona-" + agrona + ".jar",
                        "lz4-java");

        for (boolean asModule : new boolean[] {false, true}) {
            List<String> flags = new ArrayList<>();
            if (agronaLine == 2) {
                flags.add("--add-exports=java.base/jdk.internal.misc=" + (asModule ? "org.agrona" : "ALL-UNNAMED"));
            }
            for (var example : examples.entrySet()) {
                assertThat(outputOf(consumer, asModule, flags, example.getKey()))
                        .isEqualTo(example.getValue());
            }
            if (jdk >= 25) { // with these the JVM has nothing to warn about
                flags.add("--sun-misc-unsafe-memory-access=allow");
                flags.add("--enable-native-access=" + (asModule ? "org.lz4.java" : "ALL-UNNAMED"));
            }
            assertThat(consumer.run(asModule, flags, "consumer.Tour").lines())
                    .containsExactly(asModule + " " + jdk, "Score[team=team4, points=99999] true", "1", "256");
        }
    }

    private List<String> outputOf(Consumer consumer, boolean asModule, List<String> flags, String mainClass)
            throws Exception {
        Path input = Files.writeString(directory.resolve("input.txt"), INPUT);
        Path output = directory.resolve(mainClass + asModule);
        consumer.run(asModule, flags, mainClass, input, output);
        try (Stream<Path> files = Files.walk(output)) {
            return files.filter(Files::isRegularFile)
                    .flatMap(file -> Page.strippedLines(file).stream())
                    .toList();
        }
    }
}
