/**
 * The settings: their names, ranges and defaults, and which are in effect. It uses no other part of the engine.
 */
@NullMarked
package io.ringsort.buffer.internal.config;

import org.jspecify.annotations.NullMarked;
