package io.ringsort.buffer;

import static io.ringsort.buffer.Sorts.SMALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ringsort.buffer.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A temporary directory whose locks another process cannot see, or that has none. */
@EnabledOnOs(OS.LINUX)
class SharedDirectoryTest {
    private static final List<Rec> RECORDS = Sorts.numbered(80_000, 1 << 30, 1);

    /** Stands in for a file system that refuses locks. */
    private static final String LOCKS = """
            #define _GNU_SOURCE
            #include <errno.h>
            #include <fcntl.h>
            #include <sys/syscall.h>
            #include <unistd.h>
            static int call(int fd, int command, long argument) {
                if (command == F_SETLK || command == F_SETLKW) {
                    errno = ENOLCK;
                    return -1;
                }
                return syscall(SYS_fcntl, fd, command, argument);
            }
            int plain(int fd, int command, long argument) __asm__("fcntl");
            int plain(int fd, int command, long argument) { return call(fd, command, argument); }
            int large(int fd, int command, long argument) __asm__("fcntl64");
            int large(int fd, int command, long argument) { return call(fd, command, argument); }
            """;

    @TempDir
    Path temp;

    /** Spills and reads back, while this JVM's sort in the same directory is half-way. */
    static final class OtherProcess {
        public static void main(String[] arguments) {
            assertThat(Sorts.checkUnsigned(SMALL.tempDirs(Path.of(arguments[0])), 1, RECORDS)
                            .spills())
                    .isPositive();
        }
    }

    private static void assumeInstalled(String program) {
        boolean found =
                Stream.of(System.getenv("PATH").split(":")).anyMatch(bin -> Files.isExecutable(Path.of(bin, program)));
        assertThat(found || !Boolean.getBoolean("everyTest"))
                .as("%s is installed", program)
                .isTrue();
        assumeTrue(found, program + " is not installed");
    }

    private void sortAround(Path directory, ChildJvm other, Path othersDirectory) throws Exception {
        try (MapOutputBuffer ours =
                Sorts.unsigned(SMALL.threads(1).tempDirs(directory)).open()) {
            Sorts.collect(ours, RECORDS);
            assertThat(other.run(OtherProcess.class, othersDirectory)).isEmpty();
            Sorts.assertSame(Sorts.read(ours.flush(), 0), Sorts.listSort(RECORDS), "the first process");
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void sortWorksWhereLocksAreRefused(@TempDir Path tools) throws Exception {
        assumeInstalled("gcc");
        Files.writeString(tools.resolve("locks.c"), LOCKS);
        ChildJvm.run(
                new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", "locks.so", "locks.c").directory(tools.toFile()));

        sortAround(temp, ChildJvm.with().under("env", "LD_PRELOAD=" + tools.resolve("locks.so")), temp);
    }

    @Test
    void runSeenThroughAnotherMountIsNotTakenForDead() throws Exception {
        assumeInstalled("bindfs");
        assumeTrue(Files.isWritable(Path.of("/dev/fuse")), "mounting needs /dev/fuse");
        Path real = Files.createDirectory(temp.resolve("real"));
        List<Path> mounts = new ArrayList<>();
        try {
            for (String name : List.of("one", "two")) {
                Path mount = Files.createDirectory(temp.resolve(name));
                ChildJvm.run(new ProcessBuilder("bindfs", "--no-allow-other", real.toString(), mount.toString()));
                mounts.add(mount);
            }
            sortAround(mounts.get(0), ChildJvm.with(), mounts.get(1));
            sortAround(mounts.get(0), ChildJvm.with(), real);
        } finally {
            for (Path mount : mounts) {
                ChildJvm.run(new ProcessBuilder("fusermount", "-u", "-z", mount.toString()));
            }
        }
    }

    /** Nobody holds either lock, as it would seem from here of a live run on another host. */
    @ParameterizedTest
    @ValueSource(strings = {"ringsort-7-x.7-7.0f6c2b1e-another-boot-52.lock", "ringsort-7-7-x.lock"})
    void filesWhoseLockMayBeHeldElsewhereAreLeft(String lockFile) throws IOException {
        Files.createFile(temp.resolve(lockFile));
        Path spill = Files.createDirectory(temp.resolve(lockFile.substring(0, lockFile.indexOf('.'))))
                .resolve("0.spill");
        Files.createFile(spill);

        Sorts.checkUnsigned(SMALL.tempDirs(temp), 1, RECORDS);

        assertThat(spill).exists();
    }
}
