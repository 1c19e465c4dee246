/**
 * Runs on disk: their blocks, fences and mappings, and the private directories that hold them. No other package of the
 * engine touches a file. It compares no keys.
 */
@NullMarked
package io.ringsort.buffer.internal.spill;

import org.jspecify.annotations.NullMarked;
