package io.ringsort.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortFileTest {
    @ParameterizedTest
    @ValueSource(strings = {"pear\n中文\n\napple\npear\n", "\uFEFFpear\r\n中文\r\n\r\napple\r\npear"})
    void sortsAFileHoweverItWasSaved(String text, @TempDir Path directory) throws Exception {
        Path file = Files.writeString(directory.resolve("my lines.txt"), text);
        SortFile.main(new String[] {file.toString(), file.toString()});
        assertThat(Files.readAllLines(file)).containsExactly("", "apple", "pear", "pear", "中文");
    }
}
