package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.CodecException;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.Text;
import io.ringsort.codec.internal.ByteSink;
import io.ringsort.codec.internal.ByteSource;
import io.ringsort.codec.internal.Bytes;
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
    /** Where a null goes. The first three cost a value nothing, which keeps the bytes of release 1.0.0. */
    public enum Nulls {
        REFUSED,
        /** The value starts with a VInt that is never negative. A null is -1. */
        NEGATIVE_VINT,
        /** The same with an int. */
        NEGATIVE_INT,
        /** A byte comes first: 0 before a value, or -1. */
        FLAG,
        /** A VInt comes first: the value's length, or -1. It keeps a user's codec from reading past its own bytes. */
        FRAME
    }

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

    // Tests of identity, not switches: in a record's method handles a part is a constant, and they fold away.
    public void write(@Nullable Object value, Encoder out) throws IOException {
        if (value == null) {
            writeNull(out);
        } else if (nulls == Nulls.FRAME) {
            ByteSink framed = new ByteSink();
            codec.write(value, framed);
            out.writeVLong(framed.length());
            out.write(framed.array(), 0, framed.length());
        } else {
            if (nulls == Nulls.FLAG) {
                out.write(0);
            }
            codec.write(value, out);
        }
    }

    private void writeNull(Encoder out) {
        if (nulls == Nulls.REFUSED) {
            throw new CodecException(ifNull);
        }
        for (int i = 0; i < nullBytes(); i++) {
            out.write(-1);
        }
    }

    private int nullBytes() {
        return nulls == Nulls.NEGATIVE_INT ? Integer.BYTES : 1;
    }

    public @Nullable Object read(Decoder in) throws IOException {
        return skipNull(in) ? null : codec.read(enter(in));
    }

    private boolean skipNull(Decoder in) {
        return nulls != Nulls.REFUSED && in instanceof ByteSource source && source.skipMinusOne(nullBytes());
    }

    /** Returns where to read a value that is not null. */
    private Decoder enter(Decoder in) {
        if (nulls == Nulls.FLAG && in.readByte() != 0) {
            throw new CodecException("a " + codec.type().getSimpleName() + " is marked as neither present nor null");
        }
        if (nulls != Nulls.FRAME) {
            return in;
        }
        int length = ByteSource.checkLength(in.readVInt(), in.remaining());
        byte[] framed = new byte[length + Bytes.SLACK];
        in.readFully(framed, 0, length);
        return new ByteSource().wrap(framed, 0, length);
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
                    if (skipNull(key)) {
                        out.write(NULL_KEY);
                    } else {
                        out.write(0);
                        value.append((ByteSource) enter(key), out, last);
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
            } else if (!skipNull(key)) {
                ((ByteSource) enter(key)).decode(codec);
            }
        });
    }
}
