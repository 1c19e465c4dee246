package io.ringsort.codec.internal.types;

import io.ringsort.codec.Codec;
import io.ringsort.codec.Decoder;
import io.ringsort.codec.Encoder;
import io.ringsort.codec.RawComparator;
import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import java.io.IOException;
import java.util.List;

/** A codec that is another one, but for what it overrides. */
public interface ForwardingCodec<T> extends Codec<T>, KnownLayout {
    Codec<T> codec();

    @Override
    default Class<? super T> type() {
        return codec().type();
    }

    @Override
    default void write(T value, Encoder out) throws IOException {
        codec().write(value, out);
    }

    @Override
    default T read(Decoder in) throws IOException {
        return codec().read(in);
    }

    @Override
    default T readReusing(Decoder in, T spare) throws IOException {
        return codec().readReusing(in, spare);
    }

    @Override
    default RawComparator comparator() {
        return codec().comparator();
    }

    @Override
    default int hash(T value) {
        return codec().hash(value);
    }

    @Override
    default KeyLayout layout() {
        return KeyLayout.writtenBy(codec());
    }

    @Override
    default String description() {
        return KnownLayout.describe(codec());
    }

    @Override
    default String suggestOrder(KeyLayout wanted) {
        return codec() instanceof KnownLayout known
                ? known.suggestOrder(wanted)
                : KnownLayout.super.suggestOrder(wanted);
    }

    @Override
    default boolean hashesTiesAlike() {
        return KnownLayout.hashesTiesAlike(codec());
    }

    @Override
    default List<String> transientFields() {
        return KnownLayout.transientFields(codec());
    }
}
