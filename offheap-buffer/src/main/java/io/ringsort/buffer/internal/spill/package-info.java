/**
 * Runs on disk: their blocks, fences and mappings. No other stage touches a file. It compares no keys.
 */
@NullMarked
package io.ringsort.buffer.internal.spill;

import org.jspecify.annotations.NullMarked;
