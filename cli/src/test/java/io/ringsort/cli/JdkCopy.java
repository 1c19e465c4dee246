package io.ringsort.cli;

import java.nio.file.Path;

/** A second JDK, with only the modules that the command needs. It is made once, when a test first asks. */
public final class JdkCopy {
    private static final Path HOME = Path.of("target/jdk-copy").toAbsolutePath();
    private static final boolean MADE = Ringsort.shell(HOME.getParent(), """
                    rm -rf jdk-copy
                    "$JAVA_HOME/bin/jlink" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --output jdk-copy \\
                      --add-modules java.logging,jdk.management,jdk.unsupported
                    jdk-copy/bin/java -Xshare:dump
                    """).exitCode() == 0;

    private JdkCopy() {}

    public static Path home() {
        Prerequisite.assume(MADE, "the tests on a copy of the JDK", "jlink and the JDK's jmods");
        return HOME;
    }
}
