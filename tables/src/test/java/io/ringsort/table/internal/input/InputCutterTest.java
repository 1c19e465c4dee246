package io.ringsort.table.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ringsort.table.internal.files.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputCutterTest {
    @Test
    void aFileThatIsCutBetweenTwoPiecesDoesNotJustEndEarly(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(dir.resolve("in"), "a line\n".repeat(200_000));
        LineChunk piece = new LineChunk();
        try (InputCutter cutter = new InputCutter(
                List.of(Input.ofFile(file.toString(), file)), Decompression.on(), input -> (byte) '\n')) {
            assertThat(cutter.cut(piece, () -> {})).isTrue();
            Files.writeString(file, "a line\n");

            assertThatThrownBy(() -> cutter.cut(piece, () -> {})).hasMessageEndingWith("in: it has become shorter");
        }
    }
}
