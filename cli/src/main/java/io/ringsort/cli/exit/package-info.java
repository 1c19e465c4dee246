/**
 * How the command ends: its exit codes, the one line that explains a failure, and the signals that stop it.
 *
 * <p>It touches no other package of the command.
 */
@NullMarked
package io.ringsort.cli.exit;

import org.jspecify.annotations.NullMarked;
