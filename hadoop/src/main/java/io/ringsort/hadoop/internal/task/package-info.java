/**
 * The engine inside a Hadoop map task, whatever feeds it: its settings, memory, threads and spill files, its counters and
 * log, and {@code file.out}. It sees only bytes, and uses no other package of this module.
 */
@NullMarked
package io.ringsort.hadoop.internal.task;

import org.jspecify.annotations.NullMarked;
