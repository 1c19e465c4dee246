package io.ringsort.codec;

import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.types.FieldException;
import io.ringsort.codec.internal.types.ForwardingCodec;
import java.io.IOException;
import java.util.List;

/**
 * What {@link Codecs#ofClass} returns for a type that holds others. Paths and the labels of its description start here.
 *
 * @param named whether fields were named to order it by
 */
record ClassCodec<T>(Codec<T> codec, String description, boolean named) implements ForwardingCodec<T> {
    @Override
    public void write(T value, Encoder out) throws IOException {
        try {
            codec.write(value, out);
        } catch (CodecException e) {
            throw FieldException.from(e).within(type().getSimpleName());
        }
    }

    @Override
    public T read(Decoder in) throws IOException {
        return codec.read(in);
    }

    @Override
    public T readReusing(Decoder in, T spare) throws IOException {
        return codec.read(in);
    }

    @Override
    public RawComparator comparator() {
        return !named && RawComparators.hasOrder(type()) ? RawComparators.lookUp(this) : codec.comparator();
    }

    /** Nothing is known of a user's order, which may also be set beside the names. */
    @Override
    public boolean hashesTiesAlike() {
        return !RawComparators.hasOrder(type()) && KnownLayout.hashesTiesAlike(codec);
    }

    @Override
    public List<String> transientFields() {
        return KnownLayout.transientFields(codec).stream()
                .map(path -> type().getSimpleName() + "." + path)
                .toList();
    }
}
