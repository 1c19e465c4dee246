package io.ringsort.buffer;

import io.ringsort.codec.Encoder;
import org.agrona.DirectBuffer;

/**
 * Combines two values of one key into one. It must be associative, because how values are paired depends on memory, but
 * need not be commutative. {@link MapOutputBuffer} says on which threads it is called.
 */
@FunctionalInterface
public interface RawCombiner {
    /** Writes the value that stands for {@code earlier} followed by {@code later}. All three last for this call only. */
    void combine(DirectBuffer earlier, DirectBuffer later, Encoder result);
}
