/** From JMH's JSON to a page of tables and plots. */
@NullMarked
package io.ringsort.bench.report;

import org.jspecify.annotations.NullMarked;
