/**
 * {@code ringsort sort}: lines in, lines out, in the order of {@code LC_ALL=C sort}.
 *
 * <p>It drives the engine directly, and may touch {@code keys}, {@code report}, {@code files} and {@code exit}, but not {@code jobs}.
 */
@NullMarked
package io.ringsort.cli.sort;

import org.jspecify.annotations.NullMarked;
