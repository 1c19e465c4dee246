package io.ringsort.cli.files;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.cli.Prerequisite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No test can cut the power, so these read the order of the system calls that decide what would survive. */
class PowerCutIT {
    private static final Pattern CALL = Pattern.compile("(sync|rename|truncate|unlink)\\w*\\(.*/data([^\">]*)[\">]");

    @TempDir
    Path dir;

    @BeforeEach
    void findStrace() {
        Prerequisite.assume(shell(dir, "strace true").exitCode() == 0, "the tests of syncing", "strace");
    }

    /** Returns each call in {@code data}, with the last file that it names, but for the deletion of temporary ones. */
    private List<String> callsOfSort(String setUp) throws IOException {
        shell(dir, """
                        mkdir data; seq 9 > in; %s
                        JAVA_OPTS+=" -Xshare:auto" strace -fy --seccomp-bpf -o calls -e '/sync$|^rename|truncate|^unlink' \\
                          ringsort sort -r -o data/out in
                        sort -r in | cmp - data/out
                        """.formatted(setUp)).quietOut();
        List<String> calls = new ArrayList<>();
        for (String line : Files.readAllLines(dir.resolve("calls"))) {
            Matcher call = CALL.matcher(line);
            if (call.find()) {
                calls.add(call.group(1) + " " + roleOf(call.group(2)));
            }
        }
        calls.removeIf("unlink draft"::equals);
        return calls;
    }

    private static String roleOf(String name) {
        if (name.endsWith(".whole")) {
            return "whole";
        }
        return name.isEmpty() ? "directory" : name.equals("/out") ? "out" : "draft";
    }

    @Test
    void theDraftIsOnTheDiskBeforeItIsRenamedOverOldContent() throws IOException {
        assertThat(callsOfSort("echo old > data/out")).containsExactly("sync draft", "rename out");
    }

    @Test
    void oneWholeCopyIsOnTheDiskThroughoutACopyIntoTheFile() throws IOException {
        assertThat(callsOfSort("seq 99 > data/out; ln data/out twin"))
                .containsExactly(
                        "sync draft", "rename whole", "sync directory", "truncate out", "sync out", "unlink whole");
    }

    @Test
    void aNewFileIsNotSynced() throws IOException {
        assertThat(callsOfSort("true")).containsExactly("rename out");
    }
}
