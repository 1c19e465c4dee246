package io.ringsort.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

class JarsIT {
    @ParameterizedTest
    @CsvSource({
        "codecs, io.ringsort.codec, io.ringsort.codec io.ringsort.codec.chronicle, io/ringsort/codec/Codec",
        "offheap-buffer, io.ringsort.buffer, io.ringsort.buffer, io/ringsort/buffer/MapOutputBuffer",
        "core, io.ringsort, io.ringsort io.ringsort.mapreduce, io/ringsort/Sorter"
    })
    void aModuleShipsWithItsSourcesJavadocAndLicence(String folder, String name, String exports, String type)
            throws IOException {
        Path jar = Consumer.built(folder, "");
        ModuleDescriptor module = ModuleFinder.of(jar).find(name).orElseThrow().descriptor();
        assertThat(module.exports())
                .filteredOn(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .containsExactlyInAnyOrder(exports.split(" "));
        assertThat(names(jar)).contains("META-INF/LICENSE");
        assertThat(names(Consumer.built(folder, "-sources"))).contains("META-INF/LICENSE", type + ".java");
        assertThat(names(Consumer.built(folder, "-javadoc")))
                .contains(name + "/" + type + ".html")
                .noneMatch(page -> page.contains("/internal/"));
    }

    @ParameterizedTest
    @FieldSource("io.ringsort.release.Consumer#MODULES")
    void onlyTheAdapterCanLoadChronicle(String folder) throws IOException {
        try (ZipFile jar = new ZipFile(Consumer.built(folder, "").toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("io/.*\\.class") && !entry.getName().contains("/chronicle/")) {
                    assertThat(new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1))
                            .as(entry.getName())
                            .doesNotContainIgnoringCase("openhft", "chronicle");
                }
            }
        }
    }

    private static List<String> names(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
