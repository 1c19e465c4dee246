/**
 * The keys and values of a Hadoop job: how they become bytes and objects again, and which of the engine's orders stands
 * for the job's comparator. It uses no other package of this module.
 */
@NullMarked
package io.ringsort.hadoop.internal.record;

import org.jspecify.annotations.NullMarked;
