package io.ringsort.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.JdkCopy;
import io.ringsort.cli.Ringsort;
import io.ringsort.cli.Ringsort.Result;
import io.ringsort.cli.Sweeps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A descriptor that the caller left closed is one of the JVM's own files, so a fault here overwrites the JDK. These tests
 * therefore run a copy of the release on a JDK made by {@code jlink}, and never as root.
 */
@Execution(ExecutionMode.SAME_THREAD)
class UnpassedDescriptorsIT {
    private static final String AS_NOBODY =
            "$([ $UID != 0 ] || echo setpriv --reuid=65534 --regid=65534 --clear-groups)";
    private static final String FINGERPRINT = "stat -c '%n %i %s %y' jdk/lib/modules release/lib/*";

    @TempDir
    static Path sandbox;

    private static String intact;

    @BeforeAll
    static void copyTheJdkAndTheRelease() {
        String copy = """
                rm -rf jdk release
                cp -r '%s' jdk; cp -r "$(dirname "$(command -v ringsort)")/.." release
                [ $UID != 0 ] || chown -hR 65534:65534 .
                """;
        intact = Ringsort.shell(sandbox, copy.formatted(JdkCopy.home()) + FINGERPRINT)
                .quietOut();
    }

    /** Runs {@code command} beside the file {@code s}, and asserts that the JDK and the jars are as they were. */
    private static Result inSandbox(String command) throws IOException {
        Path script = Files.writeString(Files.createTempFile(sandbox, "case", null), """
                export JAVA_HOME=$PWD/jdk PATH=$PWD/release/bin:$PATH XDG_CACHE_HOME=$PWD/cache
                export JAVA_OPTS="-Xshare:auto ${JAVA_OPTS:-}"
                mkdir work; cd work
                printf 'b\\na\\n' > s
                """ + command);
        String name = script.getFileName().toString();
        Result result = Ringsort.shell(
                sandbox, "trap 'rm -r work' EXIT; chmod a+r %1$s; %2$s bash -e %1$s".formatted(name, AS_NOBODY));
        String before = intact;
        String after = Ringsort.shell(sandbox, FINGERPRINT).quietOut();
        if (!after.equals(before)) {
            copyTheJdkAndTheRelease(); // so that one fault fails one test
        }
        assertThat(after).isEqualTo(before);
        return result;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ringsort sort -c /dev/fd/3                                  | cannot read /dev/fd/3: No such file
            ringsort sort -o /dev/fd/3 s                                | cannot write /dev/fd/3: No such file
            ringsort sort -o /dev/fd/10 s                               | cannot write /dev/fd/10: No such file
            ringsort sort s >&-                                         | cannot write standard output: Bad file
            ringsort sort -o /dev/stdout s >&-                          | cannot write /dev/stdout: No such file
            ringsort sort /dev/stdin <&-                                | cannot read /dev/stdin: No such file
            ringsort teragen 1 rows >&-                                 | cannot write standard output: Bad file
            ln -s /dev/fd/3 r.html; ringsort sort --report r.html s     | cannot write r.html: No such file
            ringsort sort -T /dev/fd/3 s                                | cannot write /dev/fd/3: No such file
            mkdir d; ln -s /dev/fd/3 d/l; ringsort wordcount 'd/*' out  | cannot read d/l: No such file
            ringsort join --map-side s /dev/fd/3 out                    | cannot read /dev/fd/3: No such file
            ringsort run /dev/fd/4 Job                                  | cannot read /dev/fd/4: No such file
            """)
    void isRefusedAsIfItWereClosed(String command, String cause) throws IOException {
        assertThat(inSandbox(command).complaint()).contains(cause);
    }

    static List<String> spellings() {
        List<String> commands = new ArrayList<>();
        for (String table : List.of("/proc/self/fd", "/proc/thread-self/fd", "/proc/$$/task/$$/fd", "t/../fd")) {
            for (int number : new int[] {3, 4, 9, 63}) {
                for (String use : List.of("sort -o %s s", "sort -m s %s", "wordcount %s out")) {
                    String name = number % 2 == 0 ? "link" : table + "/" + number;
                    commands.add("ln -s /dev/fd t; ln -s %s/%d link; exec ringsort %s"
                            .formatted(table, number, use.formatted(name)));
                }
            }
        }
        return Sweeps.sample(commands, 4);
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void isRefusedUnderAnyName(String command) throws IOException {
        assertThat(inSandbox(command).complaint()).containsPattern("No such file|does not exist");
    }

    @Test
    void isRefusedWithoutTheLauncherToo() throws IOException {
        String sort = "$JAVA_HOME/bin/java $JAVA_OPTS -jar ../release/lib/ringsort-cli.jar sort ";
        assertThat(inSandbox(sort + "-o /dev/fd/3 s").complaint()).contains("/dev/fd/3: No such file");
        assertThat(inSandbox(sort + "s >&-").complaint()).contains("Bad file descriptor");
        assertThat(inSandbox(sort + "/dev/fd/3 3< s").quietOut()).isEqualTo("a\nb\n");
    }

    @Test
    void closedStandardStreamsMatterOnlyWhenTheyAreUsed() throws IOException {
        assertThat(inSandbox("""
                                ringsort sort --stats -o out s <&- >&- 2>&-; cat out
                                ringsort sort -o /dev/stderr s 2>&- || echo $?
                                """).quietOut()).isEqualTo("a\nb\n2\n");
    }
}
