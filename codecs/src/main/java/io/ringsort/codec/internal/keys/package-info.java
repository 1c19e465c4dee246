/**
 * Java values as sort keys: bytes whose unsigned order is that of {@code compareTo}. They never outlive a sort.
 */
@NullMarked
package io.ringsort.codec.internal.keys;

import org.jspecify.annotations.NullMarked;
