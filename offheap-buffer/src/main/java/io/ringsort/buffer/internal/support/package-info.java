/**
 * Releasing resources and waiting for threads in spite of failures, interrupts and a full heap. It uses no other part of the engine.
 */
@NullMarked
package io.ringsort.buffer.internal.support;

import org.jspecify.annotations.NullMarked;
