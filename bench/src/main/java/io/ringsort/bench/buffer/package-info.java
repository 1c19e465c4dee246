/** Map output buffers side by side: Hadoop's, ours through each interface, and the heap baselines. */
@NullMarked
package io.ringsort.bench.buffer;

import org.jspecify.annotations.NullMarked;
