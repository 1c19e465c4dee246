package io.ringsort.buffer.internal.spi;

import io.ringsort.codec.Codec;
import java.util.Comparator;

/** A sort's order, for its keys before they are encoded. */
public record ObjectOrder<K>(Codec<K> codec, Comparator<? super K> comparator) {}
