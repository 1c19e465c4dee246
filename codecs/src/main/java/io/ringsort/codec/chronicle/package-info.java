/** Codecs for Chronicle Bytes, which you add to your own build. No other package of Ringsort needs or loads it. */
@NullMarked
package io.ringsort.codec.chronicle;

import org.jspecify.annotations.NullMarked;
