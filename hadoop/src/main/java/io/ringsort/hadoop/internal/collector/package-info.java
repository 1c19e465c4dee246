/**
 * The plugin: it checks the objects that a Hadoop mapper emits, and feeds them to its task's sort. It uses {@code record},
 * {@code combine} and {@code task}, and knows nothing of Ringsort's own jobs.
 */
@NullMarked
package io.ringsort.hadoop.internal.collector;

import org.jspecify.annotations.NullMarked;
