/**
 * The codecs of the JDK's values and collections, how a class's fields are reached, and how a null is stored. Their bytes are promised for good.
 * It may use {@code keys}.
 */
@NullMarked
package io.ringsort.codec.internal.types;

import org.jspecify.annotations.NullMarked;
