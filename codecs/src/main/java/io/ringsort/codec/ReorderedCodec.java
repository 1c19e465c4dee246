package io.ringsort.codec;

import io.ringsort.codec.internal.KeyLayout;
import io.ringsort.codec.internal.KnownLayout;
import io.ringsort.codec.internal.keys.OwnOrders;
import java.io.IOException;

/** A codec under another order. */
record ReorderedCodec<T>(Codec<T> codec, RawComparator comparator) implements Codec<T>, KnownLayout {
    ReorderedCodec {
        KeyLayout.check(codec, comparator);
    }

    @Override
    public KeyLayout layout() {
        return KeyLayout.writtenBy(codec);
    }

    @Override
    public String description() {
        return KnownLayout.describe(codec);
    }

    @Override
    public String suggestOrder(KeyLayout wanted) {
        return codec instanceof KnownLayout known ? known.suggestOrder(wanted) : KnownLayout.super.suggestOrder(wanted);
    }

    @Override
    public Class<? super T> type() {
        return codec.type();
    }

    @Override
    public void write(T value, Encoder out) throws IOException {
        codec.write(value, out);
    }

    @Override
    public T read(Decoder in) throws IOException {
        return codec.read(in);
    }

    @Override
    public T readReusing(Decoder in, T spare) throws IOException {
        return codec.readReusing(in, spare);
    }

    @Override
    public int hash(T value) {
        return codec.hash(value);
    }

    @Override
    public boolean hashesTiesAlike() {
        return OwnOrders.agreesWithHash(codec, comparator);
    }
}
