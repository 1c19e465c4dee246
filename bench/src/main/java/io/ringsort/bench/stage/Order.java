package io.ringsort.bench.stage;

import static java.nio.ByteOrder.BIG_ENDIAN;

import io.ringsort.bench.data.FieldType;
import io.ringsort.codec.Codecs;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.RawComparators;
import java.util.Comparator;

/** Ways to state one order. All but the first are for long keys. */
public enum Order {
    BUILT_IN,
    SORT_KEY,
    RAW_COMPARATOR,
    DECODING;

    RawComparator of(FieldType keys) {
        return switch (this) {
            case BUILT_IN -> keys == FieldType.TEXT ? RawComparators.TEXT : RawComparators.LONG;
            case SORT_KEY -> RawComparators.bySortKey(Codecs.LONG, (key, out) -> out.writeLong(key ^ Long.MIN_VALUE));
            case RAW_COMPARATOR ->
                (left, right) -> Long.compare(left.getLong(0, BIG_ENDIAN), right.getLong(0, BIG_ENDIAN));
            case DECODING -> RawComparators.decoding(Codecs.LONG, Comparator.naturalOrder());
        };
    }
}
