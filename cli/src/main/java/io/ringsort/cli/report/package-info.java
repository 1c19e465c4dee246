/**
 * Shows a run: the progress bar, {@code --stats} and {@code --report}.
 *
 * <p>It listens to the engine, and may touch {@code files} and {@code exit}. It knows no command.
 */
@NullMarked
package io.ringsort.cli.report;

import org.jspecify.annotations.NullMarked;
