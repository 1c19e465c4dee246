package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.ringsort.buffer.testing.ChildJvm;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TempFilesTest {
    private static final List<Rec> RECORDS = Sorts.numbered(80_000, 1 << 30, 1);
    private static final String SECRET = "attack at dawn, from the east";

    @TempDir
    Path temp;

    /** Spills, says so, and reads its result back once its input ends. */
    static final class OtherProcess {
        public static void main(String[] arguments) throws IOException {
            try (MapOutputBuffer buffer =
                    Sorts.unsigned(SMALL.tempDirs(Path.of(arguments[0]))).open()) {
                Sorts.collect(buffer, RECORDS);
                MapOutput output = buffer.flush();
                System.out.println("spilled");
                System.in.readAllBytes();
                Sorts.assertSame(Sorts.read(output, 0), Sorts.listSort(RECORDS), "the other process");
            }
        }
    }

    /** Its umask lets everybody read, so only the engine can keep them out. */
    private Process startOtherProcess() throws IOException {
        Process process = ChildJvm.with()
                .after("umask 0")
                .command(OtherProcess.class, temp)
                .start();
        assertThat(process.inputReader().readLine()).isEqualTo("spilled");
        return process;
    }

    private static void finish(Process process) throws Exception {
        process.getOutputStream().close();
        String errors = new String(process.getErrorStream().readAllBytes(), ISO_8859_1);
        assertThat(process.waitFor()).as(errors).isZero();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> tree = Files.walk(temp)) {
            return tree.skip(1).sorted().toList();
        }
    }

    @Test
    void processesThatShareADirectoryLeaveEachOthersFilesAlone() throws Exception {
        try (MapOutputBuffer ours = Sorts.unsigned(SMALL.tempDirs(temp)).open()) {
            Sorts.collect(ours, RECORDS);
            MapOutput output = ours.flush();
            // A second sort of this process must not open the first one's lock file, which would drop the lock.
            Sorts.checkUnsigned(SMALL.tempDirs(temp), 1, RECORDS);
            List<Path> ourFiles = files();
            Process other = startOtherProcess();
            List<Path> both = files();
            assertThat(both).containsAll(ourFiles).hasSizeGreaterThan(ourFiles.size());

            Sorts.checkUnsigned(SMALL.tempDirs(temp), 1, RECORDS);

            assertThat(files()).isEqualTo(both);
            finish(other);
            assertThat(files()).isEqualTo(ourFiles);
            Sorts.assertSame(Sorts.read(output, 0), Sorts.listSort(RECORDS), "this process");
        }
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void nextRunRemovesWhatAKilledOneLeftEvenIfItNeverSpills() throws Exception {
        startOtherProcess().destroyForcibly().waitFor();
        assertThat(files()).hasSizeGreaterThan(2);

        Sorts.checkUnsigned(SMALL.tempDirs(temp), 1, RECORDS.subList(0, 10));

        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void sweepFollowsNoLinkAndSparesOtherNames(@TempDir Path elsewhere) throws IOException {
        Path precious = Files.createFile(elsewhere.resolve("0.spill"));
        Files.createFile(temp.resolve("ringsort-1-1-a.1-1.local.lock"));
        Files.createSymbolicLink(temp.resolve("ringsort-1-1-a"), elsewhere);
        Files.createSymbolicLink(temp.resolve("ringsort-1-1-b.1-1.local.lock"), precious);
        Path unrelated = Files.createFile(temp.resolve("ringsort-notes.lock"));

        Sorts.checkUnsigned(SMALL.tempDirs(temp), 1, RECORDS);

        assertThat(precious).exists();
        assertThat(unrelated).exists();
        assertThat(temp.resolve("ringsort-1-1-a.1-1.local.lock")).doesNotExist();
    }

    @Test
    void onlyTheOwnerCanReadTempFiles() throws Exception {
        Process other = startOtherProcess();

        assertThat(files())
                .hasSizeGreaterThan(2)
                .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo(Files.isDirectory(file) ? "rwx------" : "rw-------"));
        finish(other);
    }

    @Test
    void runIsDeletedOnceItHasBeenMerged() throws IOException {
        try (MapOutputBuffer buffer = Sorts.unsigned(
                        SMALL.spillPercent(0.1).sortFactor(2).tempDirs(temp))
                .open()) {
            Sorts.collect(buffer, RECORDS);
            buffer.flush();

            assertThat(buffer.statistics().spills()).isGreaterThan(20);
            assertThat(spills()).hasSizeBetween(1, 2);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void encryptedSpillsHoldNoPlaintext(boolean compress) throws IOException {
        assertThat(spillSecrets(SMALL.compress(compress))).as("the control").allMatch(file -> file.contains(SECRET));

        assertThat(spillSecrets(SMALL.compress(compress).encrypt(true)))
                .noneMatch(file -> file.contains(SECRET.substring(0, 8)));
    }

    /** Equal records under a key stream that was used twice, in one sort or in two, would give equal stretches. */
    @Test
    void keyStreamIsNeverUsedTwice() throws IOException {
        List<String> files = spillSecrets(SMALL.encrypt(true));
        files.addAll(spillSecrets(SMALL.encrypt(true)));

        Set<String> seen = new HashSet<>();
        for (String file : files) {
            for (int at = 0; at + 32 <= file.length(); at += 32) {
                if (!seen.add(file.substring(at, at + 32))) {
                    throw new AssertionError("the bytes at " + at + " were written before");
                }
            }
        }
    }

    private List<String> spillSecrets(SortSettings settings) throws IOException {
        byte[] secret = SECRET.getBytes(ISO_8859_1);
        try (MapOutputBuffer buffer = Sorts.unsigned(
                        settings.spillPercent(0.2).sortFactor(3).tempDirs(temp))
                .open()) {
            Sorts.collect(buffer, Collections.nCopies(20_000, new Rec(0, secret, secret)));
            buffer.flush();
            List<String> contents = new ArrayList<>();
            for (Path file : spills()) {
                contents.add(Files.readString(file, ISO_8859_1));
            }
            assertThat(contents).hasSizeGreaterThan(1);
            return contents;
        }
    }

    private List<Path> spills() throws IOException {
        return files().stream()
                .filter(file -> file.toString().endsWith(".spill"))
                .toList();
    }

    @Test
    void closeNeedsNoFreeDescriptor(@TempDir Path directory) throws Exception {
        ChildJvm.with().after("ulimit -n 100").run(OutOfDescriptors.class, directory);

        assertThat(directory).isEmptyDirectory();
    }

    static final class OutOfDescriptors {
        public static void main(String[] arguments) {
            SortSettings settings = SortSettings.defaults().sortMb(1).threads(1).tempDirs(Path.of(arguments[0]));
            List<Rec> records = Sorts.numbered(100_000, 1000, 1);
            List<FileInputStream> held = new ArrayList<>();
            for (boolean exhaust : List.of(false, true)) { // the first round loads the classes
                try (MapOutputBuffer buffer = Sorts.unsigned(settings).open()) {
                    Sorts.collect(buffer, records);
                    assertThat(buffer.statistics().spills()).isPositive();
                    while (exhaust) {
                        held.add(new FileInputStream("/dev/null"));
                    }
                } catch (FileNotFoundException full) {
                    assertThat(full.getSuppressed()).isEmpty();
                }
            }
        }
    }
}
