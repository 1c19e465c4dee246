package io.ringsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.ringsort.buffer.testing.LeakCheck;
import io.ringsort.codec.Codec;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.Text;
import io.ringsort.mapreduce.Job;
import io.ringsort.mapreduce.LocalRunner;
import io.ringsort.mapreduce.RecordInput;
import io.ringsort.mapreduce.TextOutput;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A record file is read by a class that has changed since it was written. */
@ExtendWith(LeakCheck.class)
class ChangedClassTest {
    /** It stands for what users have kept. Never write it again. */
    private static final Path RELEASED = Path.of("src/test/resources/1.1.0/components.rsf");

    @TempDir
    Path dir;

    private <T> Path save(Codec<T> codec, List<? extends T> values) {
        Path file = dir.resolve("saved");
        try (var sorter = Sorter.of(codec).sortComparator((left, right) -> 0).open()) {
            values.forEach(sorter::add);
            sorter.sorted().saveTo(file);
        }
        return file;
    }

    @Test
    void ofRecordWritesWhatTheLastReleaseWrote() {
        EveryComponent.main(new String[] {dir.resolve("again").toString()});

        assertThat(dir.resolve("again")).hasSameBinaryContentAs(RELEASED);
    }

    private static final class Bean {
        private Thread.State[] added;
        private String last;
    }

    @Test
    void ofClassOpensWhatTheLastReleaseWroteAndCanPassOverEveryKindOfField() {
        Codec<EveryComponent> codec = Codecs.classBuilder(EveryComponent.class)
                .with(Currency.class, EveryComponent.CURRENCIES)
                .build();

        assertThat(RecordFile.open(RELEASED, codec).stream().toList())
                .usingRecursiveComparison()
                .withEqualsForType(Object::equals, Text.class)
                .isEqualTo(EveryComponent.values());
        assertThat(RecordFile.open(RELEASED, Bean.class))
                .extracting(bean -> Arrays.toString(bean.added) + " " + bean.last)
                .containsExactly("null full", "null nulls");
    }

    private static final class Before {
        enum Colour {
            RED,
            GREEN
        }

        sealed interface Part {}

        record Leaf(int weight, Colour colour, Object note, Date seen) implements Part {}

        record Branch(String name, Map<Colour, Part> children, Collection<Leaf> fallen, URI lost) implements Part {}
    }

    private static final class After {
        enum Colour {
            BLUE,
            GREEN,
            RED
        }

        sealed interface Part {}

        record Bud() implements Part {}

        record Branch(Long added, Map<Colour, Part> children, Optional<Bud> tip, Collection<Leaf> fallen, String name)
                implements Part {}

        record Leaf(Colour colour, Colour underside, Integer weight) implements Part {}
    }

    private static Before.Leaf leaf(Random random) {
        return new Before.Leaf(
                random.nextInt(-2, 2),
                Arrays.asList(Before.Colour.RED, Before.Colour.GREEN, null).get(random.nextInt(3)),
                random.nextBoolean() ? null : List.of(Map.of("at", random.nextLong())),
                new Timestamp(random.nextInt()));
    }

    private static Before.Part part(Random random, int depth) {
        return depth == 0 || random.nextInt(4) == 0
                ? leaf(random)
                : new Before.Branch(
                        "x".repeat(random.nextInt(300)),
                        Map.of(
                                Before.Colour.RED,
                                part(random, depth - 1),
                                Before.Colour.GREEN,
                                part(random, depth - 1)),
                        List.of(leaf(random)),
                        URI.create("a:b"));
    }

    private static After.Part changed(Before.Part part) {
        if (part instanceof Before.Leaf leaf) {
            return new After.Leaf(
                    leaf.colour() == null
                            ? null
                            : After.Colour.valueOf(leaf.colour().name()),
                    null,
                    leaf.weight());
        }
        Before.Branch branch = (Before.Branch) part;
        return new After.Branch(
                null,
                Map.of(
                        After.Colour.RED, changed(branch.children().get(Before.Colour.RED)),
                        After.Colour.GREEN, changed(branch.children().get(Before.Colour.GREEN))),
                Optional.empty(),
                branch.fallen().stream().map(leaf -> (After.Leaf) changed(leaf)).toList(),
                branch.name());
    }

    @Test
    void fieldsConstantsAndSubclassesAreMatchedByNameAtEveryDepth() {
        Random random = new Random(1);
        List<Before.Part> parts =
                Stream.generate(() -> part(random, 4)).limit(200).toList();
        Path file = save(Codecs.ofClass(Before.Part.class), parts);

        assertThat(RecordFile.open(file, After.Part.class))
                .containsExactlyElementsOf(
                        parts.stream().map(ChangedClassTest::changed).toList());
    }

    @Test
    void eachCodecInsideAnotherHasLabelsOfItsOwn() {
        record Old(Before.Leaf first, Before.Part given, Before.Leaf second) {}
        record New(After.Leaf second, After.Part given) {}
        Random random = new Random(2);
        Old old = new Old(leaf(random), part(random, 3), leaf(random));
        Codec<Old> writer = Codecs.classBuilder(Old.class)
                .with(Before.Part.class, Codecs.ofClass(Before.Part.class))
                .build();

        assertThat(RecordFile.open(
                        save(Codecs.ofList(writer), List.of(List.of(old))), Codecs.ofList(Codecs.ofClass(New.class))))
                .containsExactly(List.of(new New((After.Leaf) changed(old.second()), changed(old.given()))));
    }

    @Test
    void aJobReadsTheChangedClassToo() throws IOException {
        record Old(int id, String name) {}
        record New(String name, String added) {}
        Path file = save(Codecs.ofRecord(Old.class), List.of(new Old(1, "a")));

        Job job = Job.reading(RecordInput.of(file.toString(), Codecs.ofRecord(New.class), Codecs.NOTHING))
                .map(Codecs.STRING, Codecs.INT, (key, none, out) -> out.emit(key.toString(), 1))
                .writing(TextOutput.to(dir.resolve("out").toString()));
        LocalRunner.run(job);

        try (Stream<Path> files = Files.list(dir.resolve("out"))) {
            assertThat(files.filter(each -> each.getFileName().toString().startsWith("part-")))
                    .flatMap(Files::readAllLines)
                    .containsExactly("New[name=a, added=null]\t1");
        }
    }

    @Test
    void aFileNamesNoClassToLoad() throws IOException {
        Path file = save(Codecs.ofClass(Before.Part.class), List.of(part(new Random(3), 3)));

        assertThat(new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1))
                .contains("Leaf:record(weight:INT,colour:")
                .doesNotContain("Before", "java.");
    }

    private sealed interface Smaller {
        record Leaf(Before.Colour colour) implements Smaller {}
    }

    @Test
    void aConstantOrClassThatNoRecordHoldsMayGo() {
        Path file =
                save(Codecs.ofClass(After.Part.class), List.of(new After.Leaf(After.Colour.RED, After.Colour.BLUE, 1)));

        assertThat(RecordFile.open(file, Smaller.class)).containsExactly(new Smaller.Leaf(Before.Colour.RED));
    }

    private void assertRefused(Path file, Class<?> reader, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RecordFile.open(file, reader))
                .withMessageStartingWith(file + " cannot be read: " + reason);
    }

    @Test
    void aChangeThatWouldLoseOrInventAValueIsRefusedOnOpening() {
        record Stored(Integer count, Set<After.Colour> colours, After.Part part) {}
        record Primitive(int count) {}
        record Wider(Long count) {}
        record Gained(Integer count, int total) {}
        record FewerConstants(Set<Before.Colour> colours) {}
        record FewerClasses(Smaller part) {}
        record Unrelated(String name) {}
        Path file = save(
                Codecs.ofClass(Stored.class),
                List.of(new Stored(1, Set.of(), null), new Stored(1, Set.of(After.Colour.BLUE), new After.Bud())));

        assertRefused(file, Primitive.class, "key.count could be null, and now cannot");
        assertRefused(file, Wider.class, "key.count was stored as INT, and is now LONG");
        assertRefused(file, Gained.class, "key.total was not stored, and cannot be null");
        assertRefused(file, FewerConstants.class, "key.colours holds BLUE, which its type no longer has");
        assertRefused(file, FewerClasses.class, "key.part holds Bud");
        assertRefused(file, Unrelated.class, "key has none of the fields that were stored");
    }

    @Test
    void aFieldThatMayHaveBeenRenamedIsRefusedUntilTheFileIsConverted() {
        record Address(String town) {}
        record Money(long cents) {}
        record Old(int id, String name, List<Address> homes, Old next) {}
        record Renamed(int id, String fullName, List<Address> homes, Old next) {}
        record Boxed(Integer number, String name) {}
        record OtherList(int id, List<Address> houses) {}
        record Recursive(int id, Recursive following) {}
        record Nested(int id, Renamed next) {}
        record Unlike(int id, Long age, List<Money> debts, Money balance) {}
        Path file = save(Codecs.ofClass(Old.class), List.of(new Old(1, "Ada", List.of(), null)));

        assertRefused(
                file,
                Renamed.class,
                "key has lost name and gained fullName of the same type, which may be one field renamed;"
                        + " read the file with a class that has the old fields, and save its objects again as the new class");
        assertRefused(file, Boxed.class, "key has lost id and gained number");
        assertRefused(file, OtherList.class, "key has lost homes and gained houses");
        assertRefused(file, Recursive.class, "key has lost next and gained following");
        assertRefused(file, Nested.class, "key.next has lost name and gained fullName");
        assertThat(RecordFile.open(file, Unlike.class)).containsExactly(new Unlike(1, null, null, null));

        List<Renamed> converted = RecordFile.open(file, Old.class).stream()
                .map(old -> new Renamed(old.id(), old.name(), old.homes(), null))
                .toList();
        assertThat(RecordFile.open(save(Codecs.ofClass(Renamed.class), converted), Renamed.class))
                .containsExactly(new Renamed(1, "Ada", List.of(), null));
    }

    private static class Named {
        String name = "inherited";
    }

    private static final class Hiding extends Named {
        String name = "own";
    }

    @Test
    void aValueNeverMovesBetweenAFieldAndOneThatItHides() {
        String reason = "key.name could be either of two fields";

        assertRefused(save(Codecs.ofClass(Named.class), List.of(new Named())), Hiding.class, reason);
        assertRefused(save(Codecs.ofClass(Hiding.class), List.of(new Hiding())), Named.class, reason);
    }
}
