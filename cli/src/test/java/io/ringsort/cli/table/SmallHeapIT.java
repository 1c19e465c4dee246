package io.ringsort.cli.table;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The heap that a table takes depends neither on how small its rows are nor on how far a stray quote reaches. */
class SmallHeapIT {
    private static final String SORT = "JAVA_OPTS=\"${JAVA_OPTS:-} -Xmx64m\" ringsort sort --csv --parallel=32 ";

    @TempDir
    Path dir;

    @Test
    void rowsOfOneDigitAreSortedOnManyThreads() {
        String script = "awk 'BEGIN { print \"k\"; for (i = 0; i < 3000000; i++) print i % 3 }' > in\n" + SORT
                + "--by k in | uniq -c | xargs";

        assertThat(shell(dir, script).quietOut()).isEqualTo("1 k 1000000 0 1000000 1 1000000 2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k,v\\n1,a\\n | --by k in               | in:3:
            ''           | --no-header --by 1 in   | in:1:
            ''           | --no-header --by 1 <(cat in) | :1:
            """)
    void aStrayQuoteIsRefusedByItsLine(String above, String arguments, String place) {
        String script = "(printf '" + above + "2,\"b\\n'; seq -f '%090.0f,c' 430000) > in\n" + SORT + arguments;

        assertThat(shell(dir, script).complaint()).contains(place, "a quote is not closed within 16 MiB");
    }
}
