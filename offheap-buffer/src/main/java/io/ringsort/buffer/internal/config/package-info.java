/**
 * The settings: their names, ranges and defaults, which are in effect, and what the machine allows. It uses no other part of the engine.
 */
@NullMarked
package io.ringsort.buffer.internal.config;

import org.jspecify.annotations.NullMarked;
