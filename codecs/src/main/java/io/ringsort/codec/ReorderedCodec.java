package io.ringsort.codec;

import java.io.IOException;

/** A codec under another order. */
record ReorderedCodec<T>(Codec<T> codec, RawComparator comparator) implements Codec<T> {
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
}
