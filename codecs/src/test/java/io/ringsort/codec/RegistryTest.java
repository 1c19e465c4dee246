package io.ringsort.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** A registration lasts as long as its class, so each test has classes of its own. */
class RegistryTest {
    @Test
    void anExplicitOrderBeatsARegisteredOneWhichBeatsCompareTo() {
        record Id(int value) implements Comparable<Id> {
            @Override
            public int compareTo(Id other) {
                return Integer.compare(other.value, value);
            }
        }
        Codec<Id> codec = Codecs.of(Id.class, (id, out) -> out.writeInt(id.value()), in -> new Id(in.readInt()));
        assertThat(Wire.compare(codec, new Id(1), new Id(2))).isPositive();
        assertThat(Wire.compare(Codecs.ofRecord(Id.class), new Id(1), new Id(2)))
                .isPositive();

        RawComparators.register(Id.class, RawComparators.INT);
        assertThat(Wire.compare(codec, new Id(1), new Id(2))).isNegative();
        assertThat(Wire.compare(Codecs.ofRecord(Id.class), new Id(1), new Id(2)))
                .isNegative();

        assertThat(Wire.compare(codec.orderedBy((left, right) -> 0), new Id(1), new Id(2)))
                .isZero();
        assertThat(Wire.compare(Codecs.ofRecord(Id.class, "-value"), new Id(1), new Id(2)))
                .isPositive();

        RawComparators.register(Id.class, RawComparators.INT.reversed());
        assertThat(Wire.compare(codec, new Id(1), new Id(2))).isPositive();
    }

    @Test
    void aKeyWithNoOrderIsRefusedByNameThoughItsSupertypeHasOne() {
        interface Numbered extends IntSupplier {}
        record Plain(int getAsInt) implements Numbered {}
        RawComparators.register(Numbered.class, RawComparators.INT);
        Codec<Plain> codec =
                Codecs.of(Plain.class, (plain, out) -> out.writeInt(plain.getAsInt()), in -> new Plain(in.readInt()));
        assertThatIllegalArgumentException().isThrownBy(codec::comparator).withMessageContaining("Plain");
    }

    @Test
    void aUsersCodecOfABuiltInTypeDoesNotGetTheBuiltInOrder() {
        Codec<Integer> littleEndian = Codecs.of(
                Integer.class,
                (value, out) -> out.writeInt(Integer.reverseBytes(value)),
                in -> Integer.reverseBytes(in.readInt()));
        assertThat(Wire.compare(littleEndian, 1, 256)).isNegative();
    }
}
