/** Takes lines or rows through the engine: collects them on all threads, and writes the merged result. */
@NullMarked
package io.ringsort.table.internal.sort;

import org.jspecify.annotations.NullMarked;
