package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.SortKeyOrder;
import io.ringsort.codec.internal.Utf8;
import java.io.IOException;
import java.util.Comparator;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * How a record's component or a collection's element is stored: by its codec, and with a way to store a null.
 *
 * @param ifNull the complaint about a null, where none can be stored
 */
public record Part(Codec<Object> codec, Nulls nulls, String ifNull) {

    /** A null's sort key. That of a value starts with 0, so nulls come last in either direction. */
    private static final int NULL_KEY = 1;

    /** Returns the part for a codec that Ringsort chose by its type. */
    public static Part nullable(Codec<?> codec) {
        Class<?> type = codec.type();
        if (type == String.class || type == Text.class) {
            return of(codec, Nulls.NEGATIVE_VINT, "");
        }
        return of(codec, type == byte[].class || type.isEnum() ? Nulls.NEGATIVE_INT : Nulls.FLAG, "");
    }

    /** Returns the part for a codec that a user gave. */
    public static Part given(Codec<?> codec) {
        return codec instanceof ValueCodec<?> || codec == Scalars.of(codec.type())
                ? nullable(codec)
                : of(codec, Nulls.FRAME, "");
    }

    public static Part required(Codec<?> codec, String ifNull) {
        return of(codec, Nulls.REFUSED, ifNull);
    }

    @SuppressWarnings("unchecked") // the codec is given only values of its own type
    private static Part of(Codec<?> codec, Nulls nulls, String ifNull) {
        return new Part((Codec<Object>) codec, nulls, ifNull);
    }

    public void write(@Nullable Object value, Encoder out) throws IOException {
        if (value == null) {
            writeNull(out);
        } else if (nulls == Nulls.FRAME) {
            ByteSink framed = new ByteSink();
            codec.write(value, framed);
            out.writeVLong(framed.length());
            out.write(framed.array(), 0, framed.length());
        } else {
            nulls.begin(out);
            codec.write(value, out);
        }
    }

    private void writeNull(Encoder out) {
        if (nulls == Nulls.REFUSED) {
            throw new CodecException(ifNull);
        }
        nulls.writeNull(out);
    }

    public @Nullable Object read(Decoder in) throws IOException {
        return nulls.skipNull(in) ? null : codec.read(nulls.enter(in));
    }

    public int hash(@Nullable Object value) {
        return value == null ? 0 : codec.hash(value);
    }

    public KeyLayout layout() {
        return nulls == Nulls.FLAG || nulls == Nulls.FRAME ? KeyLayout.OTHER : KeyLayout.writtenBy(codec);
    }

    public String description() {
        return KnownLayout.describe(codec) + (nulls == Nulls.FLAG ? "?" : nulls == Nulls.FRAME ? "#" : "");
    }

    /** Returns the order of this part's bytes, given that of its values. */
    public RawComparator order(RawComparator ofValues) {
        SortKeyOrder.Field value = SortKeyOrder.asField(ofValues);
        return nulls == Nulls.REFUSED
                ? ofValues
                : new SortKeyOrder(layout(), (key, out, last) -> {
                    if (nulls.skipNull(key)) {
                        out.write(NULL_KEY);
                    } else {
                        out.write(0);
                        value.append((ByteSource) nulls.enter(key), out, last);
                    }
                });
    }

    /** Returns its codec's order, as a field of a longer key. */
    SortKeyOrder.Field field() {
        return SortKeyOrder.asField(order(codec.comparator()));
    }

    /** Returns the codec's order for values that are not encoded, if it is known. */
    @SuppressWarnings("unchecked") // the type is checked
    public @Nullable Comparator<Object> naturalOrder() {
        Class<?> type = codec.type();
        // A Date does not see the nanoseconds of a Timestamp that it is compared with.
        if (nulls == Nulls.FRAME || type.isRecord() || type == Date.class || !Comparable.class.isAssignableFrom(type)) {
            return null;
        }
        return type == String.class
                ? (left, right) -> Utf8.compare((String) left, (String) right)
                : (left, right) -> ((Comparable<Object>) left).compareTo(right);
    }

    /** Returns an order that only steps over this part. */
    public RawComparator ignored() {
        return new SortKeyOrder(layout(), (key, out, last) -> {
            if (nulls == Nulls.NEGATIVE_VINT || nulls == Nulls.FRAME) {
                key.take(Math.max(0, key.readVInt()));
            } else if (!nulls.skipNull(key)) {
                ((ByteSource) nulls.enter(key)).decode(codec);
            }
        });
    }
}
