package io.ringsort.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PassedChecksTest {
    @TempDir
    Path scratch;

    @Test
    void checksEachDifferentOutputOnce() throws IOException {
        List<String> checked = new ArrayList<>();
        for (String digest : List.of("a", "b", "a")) {
            new PassedChecks(scratch).require(List.of("sort", digest), () -> checked.add(digest));
        }
        assertThat(checked).containsExactly("a", "b");
    }

    @Test
    void aWrongOutputFailsEveryTime() {
        for (int round = 0; round < 2; round++) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> new PassedChecks(scratch).require(List.of("sort", "a"), () -> {
                        throw new IllegalStateException("out of order");
                    }));
        }
    }
}
