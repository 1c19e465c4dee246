/**
 * The native ring: where frames go in it (kvbuffer), and the entries that stand for their records in a sort (kvmeta).
 * It starts no thread and touches no file.
 */
@NullMarked
package io.ringsort.buffer.internal.ring;

import org.jspecify.annotations.NullMarked;
