/**
 * The codecs of the JDK's value types and collections, and how a null is stored. Their bytes are promised for good.
 * It may use {@code keys}.
 */
@NullMarked
package io.ringsort.codec.internal.types;

import org.jspecify.annotations.NullMarked;
