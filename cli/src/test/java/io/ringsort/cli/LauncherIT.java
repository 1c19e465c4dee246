package io.ringsort.cli;

import static io.ringsort.cli.Ringsort.shell;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
    private static final String VERSION = "ringsort " + System.getProperty("project.version") + "\n";

    @TempDir
    Path dir;

    @Test
    void runsThroughRelativeAndAbsoluteSymlinks() {
        String script = """
                mkdir 'a b'
                ln -s "$(command -v ringsort)" 'a b/absolute'
                ln -s 'a b/absolute' relative
                ./relative --version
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

    /** A class of the JDK's, because the JVM shares no others from a path with a space, such as this one. */
    @Test
    void laterRunsLoadTheirClassesFromAnArchive() throws Exception {
        String script = "JAVA_OPTS='%s -Xlog:class+load:file=loaded' ringsort sort; grep 'CountDownLatch ' loaded";
        assertThat(shell(dir, script.formatted("-Xshare:auto")).quietOut()).doesNotContain("shared objects");
        Ringsort.await(
                "the archive", () -> shell(dir, script.formatted("")).quietOut().contains("shared objects"));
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
                seq 300000 > in
                for java in /usr/lib/jvm/*/bin/java "$JAVA_HOME/bin/java"; do
                  grep -qE '^JAVA_VERSION="(1[7-9]|[2-9][0-9])' "${java%/*/*}/release" && [ ! -L "${java%/*/*}" ] || continue
                  JAVA_HOME=${java%/*/*} ringsort -Dringsort.compress=lz4 sort -nr -S1M in | tail -1
                done | uniq
                """;
        assertThat(shell(dir, script).quietOut()).isEqualTo("1\n");
    }

    @Test
    void aCheckoutIsBuiltOnFirstUseAndAfterAChangeOnly() {
        String script = """
                export RELEASE=$(dirname "$(command -v ringsort)")/.. JAVA_OPTS=-Xshare:auto
                mkdir -p 'a clone'/{bin,cli/src/main} tools; touch -d yesterday 'a clone'/cli/{pom.xml,src/main}
                cp "$RELEASE/bin/ringsort" 'a clone/bin'
                echo 'echo chatter; cat; mkdir -p cli/target; cp -ru "$RELEASE/lib" cli/target' > tools/mvn
                chmod +x tools/mvn; PATH=$PWD/tools:$PATH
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
    void everyCommandsHelpHasAnExample() {
        assertThat(Main.commandLine().getSubcommands().keySet())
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

    @Test
    void warnsOfAMisspeltSettingInOneLine() {
        assertThat(Ringsort.run(dir, "-Dringsort.compres=lz4", "sort").err())
                .startsWith("ringsort: ringsort.compres ")
                .hasLineCount(1);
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
}
