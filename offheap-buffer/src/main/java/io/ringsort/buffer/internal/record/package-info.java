/**
 * Records on the heap: their layout, the blocks that they travel in between stages, and how to read and build them.
 * It uses no other part of the engine.
 */
@NullMarked
package io.ringsort.buffer.internal.record;

import org.jspecify.annotations.NullMarked;
