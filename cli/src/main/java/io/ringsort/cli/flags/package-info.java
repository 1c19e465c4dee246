/**
 * The command lines of {@code sort}, {@code group}, {@code join} and {@code diff}, read by the rules of GNU's tools. Picocli's rules differ, and loading it
 * takes longer than a small sort, so it only prints the help. The package may touch {@code exit}.
 */
@NullMarked
package io.ringsort.cli.flags;

import org.jspecify.annotations.NullMarked;
