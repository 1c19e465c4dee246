package io.ringsort.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.CommandBatch;
import io.ringsort.cli.JdkCopy;
import io.ringsort.cli.Ringsort;
import io.ringsort.cli.Ringsort.Result;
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

/**
 * A descriptor that the caller left closed is one of the JVM's own files, so a fault here overwrites the JDK. These tests
 * therefore run a copy of the release on a JDK made by {@code jlink}, and never as root.
 */
@Execution(ExecutionMode.SAME_THREAD)
class UnpassedDescriptorsIT {
    private static final String AS_NOBODY =
            "$([ $UID != 0 ] || echo setpriv --reuid=65534 --regid=65534 --clear-groups)";
    private static final Path BATCH =
            Path.of("target/test-classes/io/ringsort/cli/CommandBatch.class").toAbsolutePath();
    private static final String FINGERPRINT = "stat -c '%n %i %s %y' jdk/lib/modules release/lib/*";

    @TempDir
    static Path sandbox;

    private static String intact;

    @BeforeAll
    static void copyTheJdkAndTheRelease() {
        String copy = """
                rm -rf jdk release
                cp -r '%s' jdk; cp -r "$(dirname "$(command -v ringsort)")/.." release
                install -Dt batch/io/ringsort/cli '%s'
                [ $UID != 0 ] || chown -hR 65534:65534 .
                """;
        intact = Ringsort.shell(sandbox, copy.formatted(JdkCopy.home(), BATCH) + FINGERPRINT)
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

    /** One JVM tries them all, and is told what the launcher would tell it. */
    @Test
    void isRefusedUnderAnyName() throws IOException {
        StringBuilder script = new StringBuilder("ln -s /dev/fd t\n");
        List<String> commands = new ArrayList<>();
        for (String table : List.of("/proc/self/fd", "/proc/thread-self/fd", "/proc/$$/task/$$/fd", "t/../fd")) {
            for (int number : new int[] {3, 4, 9, 63}) {
                String link = "link" + commands.size();
                script.append("ln -s %s/%d %s\n".formatted(table, number, link));
                for (String use : List.of("sort -o %s s", "sort -m s %s", "wordcount %s out")) {
                    commands.add('"' + use.formatted(number % 2 == 0 ? link : table + "/" + number) + '"');
                }
            }
        }
        script.append(
                        "RINGSORT_DESCRIPTORS='0 1 2' exec $JAVA_HOME/bin/java $JAVA_OPTS -cp '../release/lib/*:../batch' ")
                .append(CommandBatch.class.getName() + " " + String.join(" ", commands));

        assertThat(inSandbox(script.toString()).quietOut().lines())
                .hasSameSizeAs(commands)
                .allMatch(line -> line.matches("2 ringsort: .*(No such file|does not exist).*"));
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
