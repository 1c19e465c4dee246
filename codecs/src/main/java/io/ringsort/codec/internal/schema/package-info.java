/** Reads bytes that an earlier version of a type wrote, from the two descriptions alone. It may use {@code types}. */
@NullMarked
package io.ringsort.codec.internal.schema;

import org.jspecify.annotations.NullMarked;
