/**
 * Turning records with equal keys into fewer, in sorted blocks. It starts no thread and
 * touches no file.
 */
@NullMarked
package io.ringsort.buffer.internal.combine;

import org.jspecify.annotations.NullMarked;
