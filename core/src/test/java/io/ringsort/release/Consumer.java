package io.ringsort.release;

import static io.ringsort.release.Page.ROOT;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.ringsort.buffer.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A user's Maven project in a directory of its own, with a local repository that has this build's jars. */
final class Consumer {
    static final String VERSION = System.getProperty("project.version");
    static final List<String> MODULES = List.of("codecs", "offheap-buffer", "core");

    private static final List<String> SHORT_RUN_FLAGS = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    private static final Path TEMPLATE = ROOT.resolve("core/src/test/resources/consumer");

    private final Path project;
    private final Path repository;
    private final Path jdk;

    Consumer(Path directory, Path jdk) throws IOException {
        this.jdk = jdk;
        project = directory.resolve("my project");
        repository = directory.resolve("repository");
        try (Stream<Path> files = Files.walk(TEMPLATE)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                copy(file, project.resolve(TEMPLATE.relativize(file)));
            }
        }
        Path shared = Path.of(System.getProperty("maven.repository"));
        linkAllBut(shared, repository, "io");
        linkAllBut(shared.resolve("io"), repository.resolve("io"), "ringsort");
        copy(ROOT.resolve("pom.xml"), installed("parent", ".pom"));
        for (String module : MODULES) {
            copy(ROOT.resolve(module).resolve("pom.xml"), installed(module, ".pom"));
            copy(built(module, ""), installed(module, ".jar"));
        }
    }

    static Path built(String module, String classifier) {
        return ROOT.resolve(module + "/target/ringsort-" + module + "-" + VERSION + classifier + ".jar");
    }

    /** Copies in a source file of the checkout, and returns the name of its class. */
    String addSource(String source) throws IOException {
        String relative = source.replaceFirst(".*/src/\\w+/java/", "");
        copy(ROOT.resolve(source), project.resolve("src/main/java").resolve(relative));
        return relative.replace(".java", "").replace('/', '.');
    }

    /** Compiles the sources twice: alone, and with {@code moduleInfo}. */
    void build(String moduleInfo, List<String> options) throws IOException, InterruptedException {
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/module")).resolve("module-info.java"), moduleInfo);
        List<String> command = new ArrayList<>(List.of(System.getProperty("maven.home") + "/bin/mvn", "-B", "-q"));
        command.addAll(List.of("compile", "-Dmaven.repo.local=" + repository, "-Dringsort.version=" + VERSION));
        command.addAll(options);
        if (System.getProperty("maven.mode").equals("offline=true")) {
            command.add("--offline");
        }
        ProcessBuilder maven = new ProcessBuilder(command).directory(project.toFile());
        maven.environment().put("JAVA_HOME", jdk.toString());
        maven.environment().put("MAVEN_OPTS", String.join(" ", SHORT_RUN_FLAGS));
        maven.environment().keySet().removeAll(List.of("MAVEN_BASEDIR", "MAVEN_ARGS"));
        ChildJvm.run(maven);
    }

    List<String> dependencies() throws IOException {
        return Stream.of(dependencyPath().split(File.pathSeparator))
                .map(jar -> Path.of(jar).getFileName().toString())
                .toList();
    }

    /** Runs a main class to a clean exit, and returns all that it printed. */
    String run(boolean asModule, List<String> flags, String mainClass, Object... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
        command.addAll(SHORT_RUN_FLAGS);
        command.addAll(flags);
        String dependencies = File.pathSeparator + dependencyPath();
        command.addAll(
                asModule
                        ? List.of("-p", "target/module" + dependencies, "-m", "consumer/" + mainClass)
                        : List.of("-cp", "target/classes" + dependencies, mainClass));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        ProcessBuilder java = new ProcessBuilder(command).directory(project.toFile());
        java.environment().remove("JAVA_TOOL_OPTIONS");
        return ChildJvm.run(java);
    }

    private String dependencyPath() throws IOException {
        return Files.readString(project.resolve("target/dependencies.txt"));
    }

    private Path installed(String module, String suffix) {
        return repository.resolve(
                "io/ringsort/ringsort-%1$s/%2$s/ringsort-%1$s-%2$s%3$s".formatted(module, VERSION, suffix));
    }

    /** Shares other people's artifacts, so that they are not fetched again, but never an installed Ringsort. */
    private static void linkAllBut(Path from, Path to, String name) throws IOException {
        Files.createDirectories(to);
        if (Files.isDirectory(from)) {
            try (Stream<Path> entries = Files.list(from)) {
                for (Path entry : entries.filter(entry -> !entry.endsWith(name)).toList()) {
                    Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
                }
            }
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(from, to, REPLACE_EXISTING);
    }
}
