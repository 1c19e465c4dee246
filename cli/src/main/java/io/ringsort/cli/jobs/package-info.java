/**
 * The bundled jobs, and the command that runs a user's own.
 *
 * <p>A job uses the library's public API alone, so that it can be copied; only the classes that start jobs reach into
 * the runtime, and those that read tables into {@code table}. The package may also touch {@code input}, {@code stream}, {@code report}, {@code files} and {@code exit}, but not {@code sort}.
 */
@NullMarked
package io.ringsort.cli.jobs;

import org.jspecify.annotations.NullMarked;
