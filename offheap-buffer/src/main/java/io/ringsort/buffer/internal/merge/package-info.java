/**
 * Many runs to one order: the passes before the last, the cutting of a merge into key ranges, and
 * the reader that hands those to one reader. It knows runs, but not the ring.
 */
@NullMarked
package io.ringsort.buffer.internal.merge;

import org.jspecify.annotations.NullMarked;
