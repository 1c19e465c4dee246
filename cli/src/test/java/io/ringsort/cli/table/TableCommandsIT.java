package io.ringsort.cli.table;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show. */
class TableCommandsIT {
    @TempDir
    Path dir;

    @Test
    void joinWritesOneTableToStandardOutputAndLeavesNothingBehind() {
        String script = """
                mkdir left tmp; printf 'k,a\\n2,x\\n' > left/1; printf 'k,a\\n1,y\\n' > left/2; printf 'k,a\\n1,p\\n2,q\\n' > right
                TMPDIR=$PWD/tmp ringsort join --on k left right - | ringsort sort --csv --by a_right:r
                TMPDIR=$PWD/tmp ringsort join --map-side --on k left right -
                ls -A . tmp | xargs
                """;

        assertThat(shell(dir, script).quietOut())
                .isEqualTo("k,a,a_right\n2,x,q\n1,y,p\n".repeat(2) + ".: left right tmp tmp:\n");
    }

    @Test
    void eachCommandReadsWhatAnotherWritesToAPipe() {
        String script = """
        printf 'k,n\\na,1\\nb,2\\na,3\\n' | gzip | ringsort group --by k --sum n --write-as zst |
          ringsort join --on k - <(printf 'k,m\\na,x\\nb,y\\n') |
          ringsort diff --on k <(printf 'k,m,sum_n\\na,x,1\\nb,y,2\\n') - || echo $?
        """;

        assertThat(shell(dir, script).quietOut())
                .isEqualTo("change,changed_columns,k,sum_n,m\nchanged,sum_n,a,4,x\n1\n");
    }

    /** Loading them takes longer than a small sort. */
    @Test
    void aTableLoadsNoLibraryForLanguagesOrEncodingsUnlessItNeedsOne() {
        String script = "printf 'k,n\\nb,1\\nA,2\\n' | JAVA_OPTS=-Xlog:class+load:file=loaded"
                + " ringsort sort --csv --by k:f --by n:n; cat loaded";

        assertThat(shell(dir, script).quietOut())
                .contains("k,n\nA,2\nb,1\n", "LayoutReader")
                .doesNotContain("com.ibm.icu", "org.apache.commons.io");
    }
}
