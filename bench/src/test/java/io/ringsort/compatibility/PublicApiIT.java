package io.ringsort.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.config.Options;
import japicmp.model.AccessModifier;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.output.OutputFilter;
import japicmp.output.stdout.StdoutOutputGenerator;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A program written for release 1.0.0 still compiles and links. That release's API is stored as Java without bodies, a
 * file for each package. The test is in this module because no other has all the rest on its class path.
 */
class PublicApiIT {
    private static final Path RELEASE = Path.of("src/test/resources/1.0.0");
    private static final List<String> CLASS_PATH =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));
    private static final List<String> OUR_JARS = CLASS_PATH.stream()
            .filter(entry -> Path.of(entry).getFileName().toString().startsWith("ringsort-"))
            .toList();
    private static final List<String> LIBRARIES =
            CLASS_PATH.stream().filter(entry -> !OUR_JARS.contains(entry)).toList();

    @TempDir
    Path dir;

    @Test
    void nothingOfTheReleasedApiIsBrokenInSourceOrBinaryForm() throws IOException {
        assertThat(breaksSince(UnaryOperator.identity())).isEmpty();
    }

    /** Pretends that the release was different, which is the same as changing today's code. */
    @Test
    void breaksOfEitherFormAreFound() throws IOException {
        String found = breaksSince(source -> source.replace("> producer()", "> feeder()")
                .replace("void cancel();", "")
                .replace("long spills();", "int spills();")
                .replace("void write(K a, V b) throws IOException;", "void write(K a, V b);"));

        assertThat(found)
                .containsPattern("REMOVED METHOD.* feeder")
                .containsPattern("NEW METHOD.* cancel")
                .containsPattern("MODIFIED METHOD.* spills")
                .contains("NEW EXCEPTION: java.io.IOException");
    }

    @Test
    void theReleasesExamplesCompileUnchanged() throws IOException {
        compile(RELEASE.resolve("examples"), UnaryOperator.identity(), CLASS_PATH);
    }

    /** Returns japicmp's account of the classes that are broken, which is empty if none is. */
    private String breaksSince(UnaryOperator<String> edit) throws IOException {
        compile(RELEASE.resolve("api"), edit, LIBRARIES);
        String released = dir.resolve("released.jar").toString();
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "--create", "--file", released, "-C", dir.toString(), "io");

        JarArchiveComparatorOptions comparison = new JarArchiveComparatorOptions();
        comparison.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
        comparison.setOldClassPath(
                Stream.concat(Stream.of(released), LIBRARIES.stream()).toList());
        comparison.setNewClassPath(CLASS_PATH);
        List<JApiClass> broken = new ArrayList<>(
                new JarArchiveComparator(comparison).compare(archives(List.of(released)), archives(OUR_JARS)));

        Options output = Options.newDefault();
        output.setAccessModifier(AccessModifier.PROTECTED);
        output.setOutputOnlyModifications(true);
        new OutputFilter(output).filter(broken);
        broken.removeIf(type -> type.getChangeStatus() == JApiChangeStatus.NEW
                || (type.isBinaryCompatible() && type.isSourceCompatible()));
        return broken.isEmpty() ? "" : new StdoutOutputGenerator(output, broken).generate();
    }

    private static List<JApiCmpArchive> archives(List<String> jars) {
        return jars.stream()
                .map(jar -> new JApiCmpArchive(new File(jar), "n.a."))
                .toList();
    }

    private void compile(Path directory, UnaryOperator<String> edit, List<String> classPath) throws IOException {
        List<Source> sources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                sources.add(new Source(file, edit.apply(Files.readString(file, UTF_8))));
            }
        }
        List<String> options =
                List.of("-proc:none", "-d", dir.toString(), "-cp", String.join(File.pathSeparator, classPath));
        StringWriter messages = new StringWriter();
        boolean compiled = ToolProvider.getSystemJavaCompiler()
                .getTask(messages, null, null, options, null, sources)
                .call();
        assertThat(compiled)
                .as("javac accepts %s, of which it says:%n%s", directory, messages)
                .isTrue();
    }

    /** Java in a file of any name, with any number of public classes. */
    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(Path file, String text) {
            super(file.toUri(), JavaFileObject.Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, JavaFileObject.Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }
}
