package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A real volume of 8 MiB, mounted where only a child JVM sees it. */
@EnabledOnOs(OS.LINUX)
class FullDiskTest {
    @Test
    void fullVolumeIsNamedWithItsSettingAndLeftEmpty(@TempDir Path volume) throws Exception {
        String[] unshare = {"unshare", "--map-root-user", "--mount", "true"};
        assumeTrue(new ProcessBuilder(unshare).start().waitFor() == 0, "this user may not make a mount namespace");

        String output = ChildJvm.with()
                .under("unshare", "--map-root-user", "--mount")
                .under("sh", "-c", "mount -t tmpfs -o size=8m tmpfs \"$0\" && exec \"$@\"", volume.toString())
                .run(OnASmallVolume.class, volume);

        assertThat(output).isEqualTo("survived\n");
    }

    static final class OnASmallVolume {
        public static void main(String[] arguments) throws IOException {
            Path volume = Path.of(arguments[0]);
            long free = Files.getFileStore(volume).getUsableSpace();
            SortSettings settings = SMALL.sortFactor(2).tempDirs(volume);
            Resources before = Resources.now();

            try (MapOutputBuffer buffer = Sorts.unsigned(settings).open()) {
                assertFull(volume, () -> new Generated(1000, 1).collect(buffer, 20_000));
            }
            try (MapOutputBuffer buffer = Sorts.unsigned(settings).open()) {
                new Generated(1000, 1).collect(buffer, 7500); // fits, but not with a merge pass's output beside it
                assertFull(volume, buffer::flush);
            }
            try (MapOutputBuffer buffer = Sorts.unsigned(settings).open()) {
                new Generated(1000, 1).collect(buffer, 4000).verify(buffer.flush());
            }

            before.assertNothingAdded();
            assertThat(volume).isEmptyDirectory();
            assertThat(Files.getFileStore(volume).getUsableSpace()).isEqualTo(free);
            System.out.println("survived");
        }

        private static void assertFull(Path volume, Runnable step) {
            assertThatThrownBy(step::run)
                    .isInstanceOf(StorageException.class)
                    .hasMessageContainingAll(volume.toString(), "ringsort.tmpdir")
                    .hasCauseInstanceOf(IOException.class);
        }
    }
}
