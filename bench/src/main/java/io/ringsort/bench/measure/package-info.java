/** What is measured beside the time, and how it reaches JMH's results. */
@NullMarked
package io.ringsort.bench.measure;

import org.jspecify.annotations.NullMarked;
