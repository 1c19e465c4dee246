package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ringsort.buffer.CorruptionException;
import io.ringsort.buffer.SortSettings;
import io.ringsort.buffer.StorageException;
import io.ringsort.buffer.testing.ChildJvm;
import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codecs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(LeakCheck.class)
class RecordFileTest {
    private enum Size {
        SMALL,
        LARGE
    }

    private record Sale(LocalDate day, BigDecimal amount, Size size, List<String> tags, ZonedDateTime paid, UUID id) {}

    @TempDir
    Path dir;

    private static List<String> words(int count) {
        return new Random(1)
                .ints(count, 0, 50)
                .mapToObj(n -> n + " ".repeat(3000))
                .toList();
    }

    private Path save(List<String> words, boolean compress) {
        Path file = dir.resolve("words");
        try (var sorter = Sorter.of(Codecs.STRING)
                .settings(SortSettings.defaults().sortMb(1).compress(compress))
                .open()) {
            words.forEach(sorter::add);
            sorter.sorted().saveTo(file);
        }
        return file;
    }

    @ParameterizedTest
    @CsvSource({"0, false", "1, true", "2000, false", "2000, true"})
    void resultComesBackAsOftenAsItIsRead(int count, boolean compress) throws IOException {
        RecordFile<String> file = RecordFile.open(save(words(count), compress), Codecs.STRING);
        List<String> expected = words(count).stream().sorted().toList();

        assertThat(file.size()).isEqualTo(count);
        assertThat(file.stream().toList()).isEqualTo(expected);
        try (Stream<String> twice = Sorter.of(Codecs.STRING).merge(List.of(file, file))) {
            assertThat(twice.toList())
                    .isEqualTo(Stream.concat(expected.stream(), expected.stream())
                            .sorted()
                            .toList());
        }
        assertThat(Files.size(dir.resolve("words")) < 1000L * count).isEqualTo(compress);
        assertThat(dir.toFile().list()).containsExactly("words");
    }

    /** The stored file stands for what users have kept. Never write it again. */
    @Test
    void storedFileOfVersionOneIsReadAndWrittenTheSame() throws IOException {
        Sale sale = new Sale(
                LocalDate.of(1969, 12, 31),
                new BigDecimal("-12.50"),
                Size.LARGE,
                Arrays.asList("gift", null),
                ZonedDateTime.parse("2020-10-25T02:30+01:00[Europe/Paris]"),
                new UUID(1, -2));
        List<Map.Entry<String, Sale>> records =
                List.of(Map.entry("a", sale), Map.entry("b", new Sale(null, null, null, null, null, null)));
        Path stored = Path.of("src/test/resources/1.1.0/sales.rsf");
        try (var sorter = Sorter.of(Codecs.STRING, Codecs.ofRecord(Sale.class)).open()) {
            records.forEach(record -> sorter.add(record.getKey(), record.getValue()));
            sorter.sorted().saveTo(dir.resolve("sales"));
        }
        assertThat(RecordFile.open(stored, Codecs.STRING, Codecs.ofRecord(Sale.class)))
                .containsExactlyElementsOf(records);
        assertThat(dir.resolve("sales")).hasSameBinaryContentAs(stored);
    }

    @Test
    void missingFileAndMissingValueCodecAreNamed() {
        Path file = dir.resolve("days");
        assertThatThrownBy(() -> RecordFile.open(file, Codecs.STRING))
                .isInstanceOf(StorageException.class)
                .hasMessage("cannot read the record file " + file + ": it does not exist");

        try (var sorter =
                Sorter.of(Codecs.STRING, Codecs.ofClass(LocalDate.class)).open()) {
            sorter.sorted().saveTo(file);
        }
        for (Class<?> type : List.of(String.class, LocalDate.class)) {
            assertThatThrownBy(() -> RecordFile.open(file, type))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith(file + " cannot be read: its keys have values, so give a codec for each");
        }
    }

    private void assertRefused(byte[] damaged, List<String> expected, String what) throws IOException {
        Path file = Files.write(dir.resolve("damaged"), damaged);
        List<String> read = new ArrayList<>();

        assertThatThrownBy(() -> RecordFile.open(file, Codecs.STRING).forEach(read::add), what)
                .isInstanceOf(CorruptionException.class)
                .hasMessageContaining("damaged");
        assertThat(read).as(what).isEqualTo(expected.subList(0, read.size()));
    }

    @Test
    void everyFlippedBitAndEveryCutIsAnErrorAfterRightRecordsOnly() throws IOException {
        List<String> expected = words(14).stream().sorted().toList();
        byte[] intact = Files.readAllBytes(save(expected, true));
        for (int bit = 0; bit < Byte.SIZE * intact.length; bit++) {
            byte[] flipped = intact.clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << bit % Byte.SIZE);
            assertRefused(flipped, expected, "bit " + bit);
        }
        for (int length = 0; length < intact.length; length++) {
            Path cut = Files.write(dir.resolve("cut"), Arrays.copyOf(intact, length));
            assertThatThrownBy(() -> RecordFile.open(cut, Codecs.STRING), "length %d", length)
                    .isInstanceOf(CorruptionException.class);
        }
        byte[] doubled = Arrays.copyOf(intact, 2 * intact.length);
        System.arraycopy(intact, 0, doubled, intact.length, intact.length);
        assertRefused(doubled, expected, "two files in one");
    }

    @Test
    void fileThatIsReplacedWhileItIsReadIsAnError() {
        Iterator<String> reader =
                RecordFile.open(save(words(100), false), Codecs.STRING).iterator();
        reader.next();
        save(words(101), false);

        assertThatThrownBy(() -> reader.forEachRemaining(word -> {})).hasMessageContaining("has changed");
        assertThatThrownBy(reader::hasNext).isInstanceOf(CorruptionException.class);
    }

    private enum Grown {
        SMALL,
        LARGE,
        HUGE
    }

    private enum Swapped {
        LARGE,
        SMALL
    }

    @Test
    void codecsAreCheckedOnOpening() {
        Path file = dir.resolve("sizes");
        try (var sorter = Sorter.of(Codecs.ofType(Size.class), Codecs.LONG).open()) {
            sorter.add(Size.LARGE, 7L);
            sorter.sorted().saveTo(file);
        }
        assertThat(RecordFile.open(file, Codecs.ofType(Grown.class).reversed(), Codecs.LONG))
                .containsExactly(Map.entry(Grown.LARGE, 7L));
        assertThat(RecordFile.open(file, Codecs.ofType(Swapped.class), Codecs.LONG))
                .containsExactly(Map.entry(Swapped.LARGE, 7L));
        assertThatThrownBy(() -> RecordFile.open(file, Codecs.ofType(Size.class), Codecs.DOUBLE))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> RecordFile.open(file, Codecs.ofType(Size.class)))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> RecordFile.open(dir.resolve("absent"), Codecs.INT))
                .isInstanceOf(StorageException.class);
    }

    @Test
    void failedSaveLeavesTheOldFileAndABadPlaceLeavesTheResult() throws IOException {
        Path file = save(words(3), false);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        byte[] before = Files.readAllBytes(file);
        AtomicBoolean failing = new AtomicBoolean();
        Comparator<String> order = (left, right) -> left.compareTo(right) / (failing.get() ? 0 : 1);
        try (var sorter = Sorter.of(Codecs.STRING)
                .sortComparator(order)
                .settings(SortSettings.defaults().sortMb(1))
                .open()) {
            words(1000).forEach(sorter::add);
            SortedKeys<String> sorted = sorter.sorted();
            assertThatThrownBy(() -> sorted.saveTo(dir.resolve("absent/words")))
                    .isInstanceOf(StorageException.class)
                    .hasMessageEndingWith("words: its directory does not exist");
            assertThatThrownBy(() -> sorted.saveTo(dir)).isInstanceOf(StorageException.class);
            failing.set(true);
            assertThatThrownBy(() -> sorted.saveTo(file)).isInstanceOf(ArithmeticException.class);
        }
        assertThat(file).hasBinaryContent(before);
        assertThat(Files.getPosixFilePermissions(save(words(4), false))).hasSize(2);
        assertThat(dir.toFile().list()).containsExactly("words");
    }

    @Test
    void replacedFileKeepsItsOwnerModeAndAccessListAndItsDraftIsPrivate() throws Exception {
        assumeTrue(
                System.getProperty("user.name").equals("root") && Files.exists(Path.of("/usr/bin/setfacl")),
                "needs root and setfacl");
        Path file = save(words(3), false);
        ChildJvm.run(new ProcessBuilder(
                "sh", "-c", "chown 4242:4242 $0 && chmod 640 $0 && setfacl -m u:77:rw $0", file.toString()));
        ProcessBuilder describe = new ProcessBuilder("getfacl", "-pn", file.toString());
        String identity = ChildJvm.run(describe);
        Set<String> draftModes = new HashSet<>();
        AtomicBoolean saving = new AtomicBoolean();
        Comparator<String> order = (left, right) -> {
            if (saving.getAndSet(false)) {
                Stream.of(dir.toFile().listFiles(File::isDirectory)).forEach(draft -> draftModes.add(modeOf(draft)));
            }
            return left.compareTo(right);
        };

        try (var sorter = Sorter.of(Codecs.STRING)
                .sortComparator(order)
                .settings(SortSettings.defaults().sortMb(1))
                .open()) {
            words(1000).forEach(sorter::add);
            SortedKeys<String> sorted = sorter.sorted();
            saving.set(true);
            sorted.saveTo(file);
        }

        assertThat(RecordFile.open(file, Codecs.STRING).size()).isEqualTo(1000);
        assertThat(ChildJvm.run(describe))
                .contains("owner: 4242", "user:77:rw-")
                .isEqualTo(identity);
        assertThat(draftModes).containsExactly("rwx------");
    }

    private static String modeOf(File file) {
        try {
            return PosixFilePermissions.toString(Files.getPosixFilePermissions(file.toPath()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void fileWithAnotherHardLinkIsRefusedAndStays() throws IOException {
        Path link = Files.createLink(dir.resolve("link"), save(words(3), false));

        assertThatThrownBy(() -> save(words(4), false))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("hard links");
        assertThat(Files.isSameFile(link, dir.resolve("words"))).isTrue();
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("words", "link");
    }
}
