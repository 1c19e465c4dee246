package io.ringsort.cli.report;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each release wrote its stored reports by running {@link #COMMANDS}, 1.0.0 less the {@code spillper}, without which later ones
 * may have no advice. A program that reads those can read today's.
 */
class ReleasedReportIT {
    private static final Path FIRST = Path.of("src/test/resources/1.0.0");
    private static final Path LAST = Path.of("src/test/resources/1.1.0");
    private static final List<String> REPORTS = List.of("sort.json", "job.json", "failure.json");
    private static final String COMMANDS = """
            seq -w 199999 > in
            ringsort -Dio.sort.factor=2 -Dspillper=0.02 sort -S1M --parallel=2 --report sort.html -o sorted in
            ringsort wordcount --reducers 2 --report job.html in counts
            ! ringsort sort --report failure.html missing 2> complaint
            """;

    /** The fields whose values a program looks for, and not only their type. */
    private static final Set<String> VOCABULARY = Set.of(".format", ".version", ".runs[].settings[].name");

    @Test
    void todaysReportsReplaceTheStoredOnesAndHaveEachOfTheirFieldsWithItsType(@TempDir Path dir) throws IOException {
        for (String report : REPORTS) {
            Files.copy(LAST.resolve(report), dir.resolve(report));
        }
        shell(dir, COMMANDS).quietOut();

        for (String report : REPORTS) {
            assertThat(Files.mismatch(dir.resolve(report), LAST.resolve(report)))
                    .as(report + " is new")
                    .isNotNegative();
        }
        assertThat(fieldsIn(dir)).containsAll(fieldsIn(FIRST)).containsAll(fieldsIn(LAST));
    }

    private static Set<String> fieldsIn(Path directory) throws IOException {
        Set<String> fields = new TreeSet<>();
        for (String report : REPORTS) {
            describe("", JSON.std.anyFrom(Files.readString(directory.resolve(report))), fields);
        }
        return fields;
    }

    private static void describe(String path, Object json, Set<String> fields) {
        if (json instanceof Map<?, ?> object) {
            fields.add(path + ": object");
            object.forEach((name, value) -> describe(path + "." + name, value, fields));
        } else if (json instanceof List<?> array) {
            fields.add(path + ": array");
            array.forEach(element -> describe(path + "[]", element, fields));
        } else {
            fields.add(path + ": " + (VOCABULARY.contains(path) ? json + ", a " : "") + typeOf(json));
        }
    }

    private static String typeOf(Object value) {
        return (value instanceof Integer ? Long.class : value.getClass()).getSimpleName();
    }
}
