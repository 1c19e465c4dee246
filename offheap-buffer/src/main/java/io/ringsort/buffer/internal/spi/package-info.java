/**
 * What the engine and its front ends call in each other: the collector that takes records, and the folds, combiners, readers and
 * listeners that a front end supplies. It knows records, and no stage of the engine.
 */
@NullMarked
package io.ringsort.buffer.internal.spi;

import org.jspecify.annotations.NullMarked;
