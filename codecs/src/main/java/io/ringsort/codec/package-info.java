/** Codecs turn keys and values into bytes; raw comparators order those bytes without turning them back. */
@NullMarked
package io.ringsort.codec;

import org.jspecify.annotations.NullMarked;
