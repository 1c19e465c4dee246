package io.ringsort.cli.files;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Prerequisite;
import io.ringsort.cli.Ringsort.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Names that are not what they seem. Each script starts with {@code a} and {@code b}, which are sorted. */
class FileNamesIT {
    /** {@code $bad} is Latin-1, and the JVM decodes it to {@code $twin}, which is a valid name of another file. */
    private static final String SET_UP = """
            mkdir work; cd work; trap 'rm -r "$OLDPWD/work"' EXIT
            seq 100001 2 200000 > a; seq 100002 2 200000 > b
            ulimit -S -f 50000 # ends a merge that reads its own output
            bad=$'caf\\xe9' twin=$'caf\\xef\\xbf\\xbd'
            """;

    @TempDir
    Path dir;

    private Result run(String script) {
        return shell(dir, SET_UP + "(\n" + script + "\n)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-o /dev/fd/3 a b 3<> a", "a b 1<> a", "-o /dev/stdout - b < a 1<> a"})
    void aMergeMayWriteToAnInputThroughADescriptor(String arguments) {
        assertThat(run("ringsort sort -m " + arguments + "; seq 100001 200000 | cmp - a")
                        .quietOut())
                .isEmpty();
    }

    @Test
    void aMergeMayAppendToAnInput() {
        assertThat(run("""
                                ringsort sort -m a b >> a
                                { seq 100001 2 200000; seq 100001 200000; } | cmp - a
                                """).quietOut()).isEmpty();
    }

    @Test
    void aFileBehindADescriptorKeepsItsContentIfTheRunFails() {
        Result result = run("ringsort sort -m -o /dev/fd/3 b - 3<> a < . || seq 100001 2 200000 | cmp - a");
        assertThat(result.err()).contains("cannot read standard input");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void descriptorsThatWerePassedServeAtAnyNumber() {
        assertThat(run("""
                                mkdir d
                                ringsort sort -T /dev/fd/5 -o /dev/fd/5/out /dev/fd/10 <(cat b) /dev/fd/200 5< d 10< a 200< /dev/null
                                seq 100001 200000 | cmp - d/out
                                ringsort wordcount /dev/stdin counts < a; cut -f1 counts/part-* | cmp - a
                                """).quietOut()).isEmpty();
    }

    @Test
    void anotherProcesssRootIsNotTakenForOurs() {
        Prerequisite.assume(
                shell(dir, "unshare --mount true").exitCode() == 0, "the test of namespaces", "the right to mount");
        assertThat(run("""
                                mkdir d; mkfifo mounted done
                                unshare --mount sh -c 'mount -t tmpfs none d; echo > mounted; read _ < done; ls d' &
                                read _ < mounted
                                ringsort sort -o "/proc/$!/root$PWD/d/out" a || echo failed
                                echo > done; wait; echo ours: $(ls d)
                                """).quietOut()).isEqualTo("out\nours:\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true                                    | ringsort sort -o $bad a               | the argument 'caf\\xe9'
            cp a $bad; cp b $twin                   | ringsort sort $bad                    | the argument 'caf\\xe9'
            true                                    | ringsort wordcount a $bad             | the argument 'caf\\xe9'
            mkdir d; cp a d/$bad; cp b d/$twin      | ringsort wordcount d out              | the name of d/caf
            mkdir -p d/$bad; cp a d/$bad            | ringsort wordcount --recursive d out  | the name of d/caf
            mkdir $bad $twin; cd $bad               | ringsort sort -o out                  | cannot write out: the name of
            """)
    void aNameThatIsNotUtf8IsRefusedAndNothingChanges(String setUp, String command, String cause) {
        Result result = run("""
                top=$PWD; %s
                before=$(find "$top" -type f | sort)
                %s || status=$?
                diff <(echo "$before") <(find "$top" -type f | sort); exit $status
                """.formatted(setUp, command));
        assertThat(result.out()).isEmpty();
        assertThat(result.complaint()).contains(cause, "is not valid UTF-8");
    }

    @Test
    void aNameThatIsNotUtf8MayBeReachedThroughALinkAndItsTwinIsAnOrdinaryName() {
        assertThat(run("""
                                echo old > $bad; chmod 640 $bad; cp b $twin; chmod 600 $twin; ln -s $bad link
                                ringsort sort -o link a $twin
                                seq 100001 200000 | cmp - $bad; cmp b $twin; stat -c %a $bad
                                """).quietOut()).isEqualTo("640\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sort --report page.html missing page.html   | page.html, which is an input
            wordcount --report ./page.html '*.html' out | page.html, which is an input
            sort --report page.html -o link a           | page.html, which is the output
            """)
    void aReportNeverReplacesTheCommandsOwnFiles(String arguments, String cause) {
        Result result = run("""
                echo mine > page.html; ln -s page.html link
                ringsort %s || status=$?
                cat page.html; exit $status
                """.formatted(arguments));
        assertThat(result.out()).isEqualTo("mine\n");
        assertThat(result.complaint()).contains(cause);
    }
}
