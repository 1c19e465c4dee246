/** The bundled jobs, written on the public API alone so that they can be copied, and the command that runs a user's. */
@NullMarked
package io.ringsort.cli.jobs;

import org.jspecify.annotations.NullMarked;
