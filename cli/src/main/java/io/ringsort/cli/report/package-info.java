/** Shows a run: the progress bar, {@code --stats} and {@code --report}. */
@NullMarked
package io.ringsort.cli.report;

import org.jspecify.annotations.NullMarked;
