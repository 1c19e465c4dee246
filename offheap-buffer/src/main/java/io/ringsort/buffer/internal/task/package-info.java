/**
 * Threads and the lifecycle: sharing out work, waiting, the first failure, and releasing everything. It knows nothing of records.
 */
@NullMarked
package io.ringsort.buffer.internal.task;

import org.jspecify.annotations.NullMarked;
