package io.ringsort.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;

/** The jars and the launcher of another commit, in a checkout of their own. */
public record Build(String label, Path home) {
    private static final int LABEL_LENGTH = 7;

    /** The command's jar is among these, since its manifest would bring back the others. */
    private static final Pattern PRODUCT_JAR = Pattern.compile("ringsort-(?!bench).*\\.jar");

    private static final Pattern JAR_WITHOUT_CLASSIFIER = Pattern.compile("ringsort-[a-z-]+-[\\d.]+(-SNAPSHOT)?\\.jar");

    /** Builds a commit of {@code repository} under its {@code bench/target/commits}, unless an earlier race has. */
    public static Build of(Path repository, String revision) throws IOException, InterruptedException {
        String commit = run(repository, "git", "rev-parse", "--verify", "--end-of-options", revision + "^{commit}");
        Build build =
                new Build(commit.substring(0, LABEL_LENGTH), repository.resolve("bench/target/commits/" + commit));
        Path finished = build.home.resolve(".built");
        if (!Files.exists(finished)) {
            System.err.println("bench: building " + build.label);
            FileUtil.fullyDelete(build.home.toFile());
            Files.createDirectories(build.home);
            run(repository, "git", "archive", "--output=" + build.home.resolve("source.tar"), commit);
            run(build.home, "tar", "--extract", "--touch", "--file=source.tar");
            run(
                    build.home,
                    "mvn",
                    "--batch-mode",
                    "--quiet",
                    "-Dmaven.test.skip",
                    "-pl",
                    "cli,hadoop",
                    "-am",
                    "package");
            Files.createFile(finished);
        }
        return build;
    }

    /** Returns {@code classPath} with this build's modules in place of the working tree's. */
    String replaceModulesIn(String classPath) throws IOException {
        Stream<Path> others = Stream.of(classPath.split(File.pathSeparator, -1))
                .map(Path::of)
                .filter(entry -> !matches(PRODUCT_JAR, entry));
        try (Stream<Path> modules = Files.find(home, 3, (file, attributes) -> matches(JAR_WITHOUT_CLASSIFIER, file))) {
            return Stream.concat(modules.sorted(), others)
                    .map(Path::toString)
                    .collect(Collectors.joining(File.pathSeparator));
        }
    }

    private static boolean matches(Pattern name, Path file) {
        return name.matcher(String.valueOf(file.getFileName())).matches();
    }

    private static String run(Path directory, String... command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", command) + " failed: " + output);
        }
        return output;
    }
}
