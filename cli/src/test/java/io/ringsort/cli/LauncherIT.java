package io.ringsort.cli;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherIT {
    private static final String VERSION = "ringsort " + System.getProperty("project.version") + "\n";

    /** Makes a checkout whose Maven only copies the jars, and would swallow any input that it was given. */
    private static final String CHECKOUT = """
            export RELEASE=$(dirname "$(command -v ringsort)")/.. JAVA_OPTS=-Xshare:auto
            mkdir -p 'a clone'/{bin,cli/src/main} tools; touch -d yesterday 'a clone'/cli/{pom.xml,src/main}
            cp "$RELEASE/bin/ringsort" 'a clone/bin'
            echo 'echo chatter; cat; sleep ${SLOW:-0}; mkdir -p cli/target; cp -ru "$RELEASE/lib" cli/target' > tools/mvn
            chmod +x tools/mvn; PATH=$PWD/tools:$PATH
            """;

    @TempDir
    Path dir;

    @Test
    void runsFromAPathWithASpaceThroughRelativeAndAbsoluteSymlinks() {
        String script = """
                cp -r "$(dirname "$(command -v ringsort)")/.." 'a b'
                ln -s "$PWD/a b/bin/ringsort" 'a b/absolute'
                ln -s 'a b/absolute' relative
                JAVA_OPTS=-Xshare:auto ./relative --version
                rm 'a b/absolute'
                """;
        assertThat(shell(dir, script).quietOut()).isEqualTo(VERSION);
    }

    @Test
    void theUsersJvmFlagsWinWithoutConflict() {
        String flags = shell(dir, "JAVA_OPTS='-XX:+UseG1GC -Xmx20m -XX:+PrintCommandLineFlags' ringsort --version")
                .err();
        assertThat(flags).contains("+UseG1GC", "MaxHeapSize=20971520").doesNotContain("Serial");
    }

    /** The shim picks its JDK by a file in the working directory, as version managers do. */
    @Test
    void laterRunsLoadTheirClassesFromAnArchiveThatFollowsTheJdkBehindAShim() throws Exception {
        shell(dir, """
                        mkdir -p shim/bin
                        printf '#!/bin/sh\\nexec "$(cat jdk)/bin/java" "$@"\\n' > shim/bin/java; chmod +x shim/bin/java
                        """).quietOut();
        String run = """
                XDG_CACHE_HOME=$PWD/cache JAVA_HOME=shim JAVA_OPTS=-Xlog:class+load:file=loaded ringsort sort
                grep 'CountDownLatch ' loaded
                """;
        for (String jdk : List.of(JdkCopy.home().toString(), System.getProperty("java.home"))) {
            Files.writeString(dir.resolve("jdk"), jdk);
            assertThat(shell(dir, run).quietOut()).doesNotContain("shared objects");
            shell(dir, run).quietOut();
            Ringsort.await("the archive", this::hasArchive);
            assertThat(shell(dir, run).quietOut()).contains("shared objects");
        }
    }

    private boolean hasArchive() {
        return shell(dir, "ls cache/*/*/*.jsa && ! ls -d cache/*/*/work").exitCode() == 0;
    }

    /** The stand-in for the JVM holds the archiver, at its first step, until the locks have been tried. */
    @Test
    void theArchiverKeepsNoneOfTheCallersLocks() {
        String script = """
                mkdir -p slow/bin; mkfifo held released
                printf '#!/bin/sh\\ncase $* in *-XshowS* | *Dump*) echo > %s/held; read _ < %s/released; exit 1; esac\\n' \\
                  "'$PWD'" "'$PWD'" > slow/bin/java
                chmod +x slow/bin/java
                (flock 7; flock 200; XDG_CACHE_HOME=$PWD/cache JAVA_HOME=slow ringsort sort) 7> low 200> high
                read _ < held
                for lock in low high; do flock -n $lock echo $lock is free || true; done
                echo > released
                """;
        assertThat(shell(dir, script).quietOut()).isEqualTo("low is free\nhigh is free\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            export JAVA_OPTS=-Xmx1k                         | Too small
            export JDK_JAVA_OPTIONS=-XX:+NoSuchFlag HOME= XDG_CACHE_HOME= | NoSuchFlag
            ulimit -v 300000                                | cannot start
            rm lib/ringsort-cli.jar                         | ringsort-cli.jar
            rm lib/ringsort-offheap*                        | ringsort/buffer
            """)
    void aJvmThatCannotStartIsNotTakenForDisorder(String fault, String cause) {
        String script = """
                cp -r "$(dirname "$(command -v ringsort)")"/../{bin,lib} .
                export XDG_CACHE_HOME=$PWD/cache JAVA_OPTS=-Xshare:auto
                bin/ringsort sort -c
                %s
                bin/ringsort sort -c
                """;
        assertThat(shell(dir, script.formatted(fault)).complaint()).contains(cause);
    }

    @Test
    void runsWithNowhereToKeepAnArchive() {
        assertThat(shell(dir, "env -u HOME -u XDG_CACHE_HOME ringsort --version")
                        .quietOut())
                .isEqualTo(VERSION);
    }

    @Test
    void isQuietOnEveryInstalledJvm() {
        String script = """
                seq 100000 > in
                for java in $(realpath /usr/lib/jvm/*/bin/java "$JAVA_HOME/bin/java" | sort -u); do
                  grep -qE '^JAVA_VERSION="(1[7-9]|[2-9][0-9])' "${java%/*/*}/release" || continue
                  JAVA_OPTS= JAVA_HOME=${java%/*/*} ringsort -Dringsort.compress=lz4 sort -nr -S1M in | tail -1
                done | uniq
                """;
        assertThat(shell(dir, script).quietOut()).isEqualTo("1\n");
    }

    @Test
    void aCheckoutIsBuiltOnFirstUseAndAfterAChangeOnly() {
        String script = CHECKOUT + """
                echo first | 'a clone/bin/ringsort' sort
                echo second | 'a clone/bin/ringsort' sort
                touch 'a clone/cli/src/main/Changed.java'
                echo third | 'a clone/bin/ringsort' sort # the jar stays as it is, as after a change to the engine
                echo fourth | 'a clone/bin/ringsort' sort
                """;
        Ringsort.Result result = shell(dir, script);
        assertThat(result.out()).isEqualTo("first\nsecond\nthird\nfourth\n");
        assertThat(result.err().lines().filter("chatter"::equals)).hasSize(2);
    }

    @Test
    void aPipelineBuildsOnceWhereLocksAreRefusedAndAnEarlierBuildWasKilled() {
        String script = CHECKOUT + """
                echo 'echo "flock: Bad file descriptor" >&2; exit 65' > tools/flock; chmod +x tools/flock
                mkdir killer; printf '#!/bin/sh\\nkill -KILL $LAUNCHER\\n' > killer/mvn; chmod +x killer/mvn
                PATH=$PWD/killer:$PATH sh -c 'LAUNCHER=$$ exec "$0" sort' 'a clone/bin/ringsort' || echo killed $?
                export SLOW=1
                seq 2 | 'a clone/bin/ringsort' sort | 'a clone/bin/ringsort' sort -r
                """;
        Ringsort.Result result = shell(dir, script);
        assertThat(result.out()).isEqualTo("killed 137\n2\n1\n");
        assertThat(result.err().lines().filter("chatter"::equals)).hasSize(1);
    }

    @Test
    void everyCommandsHelpHasAnExample() {
        assertThat(Commands.commandLine().getSubcommands().keySet())
                .contains("sort", "wordcount")
                .allSatisfy(name -> {
                    assertThat(InProcess.run("--help").quietOut()).contains("  " + name + " ");
                    assertThat(InProcess.run(name, "--help").quietOut())
                            .containsPattern("Examples?:\\R.*ringsort " + name);
                });
    }

    @Test
    void bashCompletesCommandsAndFlags() {
        String script = """
                set +e; source <(ringsort completion)
                offer() { COMP_WORDS=("$@"); COMP_LINE="$*"; COMP_CWORD=$(($# - 1)); _complete_ringsort; echo "${COMPREPLY[*]}"; }
                offer ringsort wordc
                offer ringsort sort --num
                """;
        assertThat(shell(dir, script).out()).isEqualTo("wordcount\n--numeric-sort\n");
    }

    @ParameterizedTest
    @CsvSource({
        "sortMb, sortmb",
        "sort.mb, sortmb",
        "ringsort_encrypt, ringsort.encrypt",
        "IO.SORT.MB, io.sort.mb",
        "ringsort.compres, ringsort.compress"
    })
    void refusesASettingInAnotherSpellingBeforeAnyWork(String given, String meant) {
        for (String command : List.of("sort", "wordcount")) {
            assertThat(InProcess.run(command, "-D=" + given + "=1", "missing", "out")
                            .complaint())
                    .contains(given + " is not one of Ringsort's settings", "did you mean " + meant + "?");
        }
    }

    /** Loading it takes longer than a small sort. */
    @Test
    void sortRunsWithoutPicocli() {
        String script = "JAVA_OPTS=-Xlog:class+load:file=loaded ringsort -Dsortmb=1 sort -k2n; cat loaded";
        assertThat(shell(dir, script).quietOut()).contains("SortCommand").doesNotContain("picocli");
    }

    @Test
    void namesAMissingJvm() {
        assertThat(shell(dir, "JAVA_HOME=/nowhere ringsort --version").complaint())
                .contains("/nowhere");
    }

    @Test
    void refusesAnUnknownCommandByName() {
        assertThat(Ringsort.run(dir, "shuffle").complaint()).contains("'shuffle'", "--help");
    }

    @Test
    void runsInSilenceWhereUnsafeIsDenied(@TempDir Path work) throws IOException {
        String script = """
    export JAVA_HOME='%s' JAVA_OPTS='--sun-misc-unsafe-memory-access=deny -XX:TieredStopAtLevel=1'
    seq 200000 > in
    ringsort -Dsortmb=1 -Dringsort.compress=lz4 sort in | cmp - <(sort in)
    ringsort -Dsortmb=1 wordcount in out
    cut -f1 out/part-r-00000 | cmp - <(sort in)
    """.formatted(Jdk.of(25));
        assertThat(Ringsort.shell(work, script).quietOut()).isEmpty();
    }

    @Test
    void throughALinkNamedSortItIsSort(@TempDir Path work) {
        assertThat(Ringsort.shell(work, "ln -s \"$(command -v ringsort)\" sort; printf '1G\\n20K\\n' | ./sort -h")
                        .quietOut())
                .isEqualTo("20K\n1G\n");
    }
}
