package io.ringsort.cli.files;

import static io.ringsort.cli.Ringsort.names;
import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Prerequisite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All that {@code -o} can name. */
class OutputFileIT {
    private static final String SORTED = "a\nb\nc\n";

    /** Root without the capabilities that override permissions, and anyone else as they are. */
    private static final String UNPRIVILEGED = "$([ $UID != 0 ] || echo setpriv --bounding-set=-all) ";

    @TempDir
    Path dir;

    @BeforeEach
    void writeInput() throws IOException {
        Files.writeString(dir.resolve("in"), "c\na\nb\n");
    }

    private String output(String script) {
        return shell(dir, script).quietOut();
    }

    @Test
    void mayBeAnInput() throws IOException {
        assertThat(output("ringsort sort -o in in; ringsort sort -m in in -o in; cat in"))
                .isEqualTo("a\na\nb\nb\nc\nc\n");
        assertThat(names(dir)).containsExactly("in");
    }

    @Test
    void isCreatedUnderTheUmask() {
        assertThat(output("umask 027; ringsort sort -o out in; stat -c %a out")).isEqualTo("640\n");
    }

    @Test
    void keepsItsModeAndAccessList() {
        Prerequisite.assume(
                shell(dir, "touch out; chmod 604 out; setfacl -m u:12345:rw out")
                                .exitCode()
                        == 0,
                "the test of access lists",
                "setfacl");
        String before = output("getfacl out");
        assertThat(output("ringsort sort -o out in; cat out; getfacl out")).isEqualTo(SORTED + before);
    }

    @Test
    void keepsItsOwnerWhetherOrNotWeMayGiveFilesAway() {
        Prerequisite.assume(
                shell(dir, "touch out; chmod 666 out; chown 12345:23456 out").exitCode() == 0,
                "the tests of owners and devices",
                "root");
        for (String user : new String[] {"", UNPRIVILEGED}) {
            assertThat(output(": > out; " + user + "ringsort sort -o out in; cat out; stat -c %u:%g:%a out"))
                    .isEqualTo(SORTED + "12345:23456:666\n");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "old", "older and longer than the result"})
    void keepsItsHardLinks(String old) throws IOException {
        Files.writeString(dir.resolve("out"), old);
        assertThat(output("ln out twin; ringsort sort -o out in; cat twin; stat -c %h out"))
                .isEqualTo(SORTED + "2\n");
        assertThat(names(dir)).containsExactly("in", "out", "twin");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "echo old > sub/target"})
    void isWrittenThroughSymlinks(String setUp) {
        String script = "mkdir sub; ln -s target sub/near; ln -s sub/near far; " + setUp
                + "; ringsort sort -o far in; cat sub/target; readlink far sub/near";
        assertThat(output(script)).isEqualTo(SORTED + "sub/near\ntarget\n");
    }

    @Test
    void mayBeAFifo() {
        assertThat(output("mkfifo pipe; cat pipe & ringsort sort -o pipe in; wait; test -p pipe"))
                .isEqualTo(SORTED);
    }

    @Test
    void mayBeStandardOutputByName() {
        String script = """
                ringsort sort -o /dev/stdout in | cat
                exec 3> out 4< out
                ringsort sort -o /dev/fd/3 in
                cat <&4
                """;
        assertThat(output(script)).isEqualTo(SORTED + SORTED);
    }

    @Test
    void mayBeADevice() {
        Prerequisite.assume(
                shell(dir, "mknod null c 1 3; mknod full c 1 7; : > null").exitCode() == 0,
                "the tests of owners and devices",
                "root");
        assertThat(output("ringsort sort -o null in; test -c null")).isEmpty();
        assertThat(shell(dir, "ringsort sort -o full in").complaint()).contains("full: No space left on device");
    }

    @Test
    void mayLieInADirectoryThatIsReadOnly() {
        String script = "mkdir fixed; touch fixed/out; chmod 555 fixed; " + UNPRIVILEGED
                + "ringsort sort -o fixed/out in; cat fixed/out; chmod 755 fixed";
        assertThat(output(script)).isEqualTo(SORTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"read-only", "fixed", "fixed/new", "missing/new", "in/new", "loop", "new/"})
    void isRefusedBeforeInputIsRead(String name) throws IOException {
        output("echo old > read-only; chmod 444 read-only; mkdir -m 555 fixed; ln -s loop loop; mkfifo silent");
        assertThat(shell(dir, UNPRIVILEGED + "ringsort sort silent -o " + name).complaint())
                .contains(name + ": ");
        assertThat(dir.resolve("read-only")).hasContent("old");
        assertThat(names(dir)).containsExactly("fixed", "in", "loop", "read-only", "silent");
    }

    @Test
    void isUntouchedWhenAnInputFails() throws IOException {
        assertThat(shell(dir, "echo old > out; ringsort sort -o out in - < .").complaint())
                .contains("standard input");
        assertThat(dir.resolve("out")).hasContent("old");
        assertThat(names(dir)).containsExactly("in", "out");
    }
}
