/**
 * The {@code ringsort} command: its entry point and the options of every subcommand. Its flags and output are promised;
 * its classes are not.
 *
 * <p>Imports run one way: from here to the commands in {@code sort} and {@code jobs}, and on to what those share, which
 * is {@code flags} and {@code report}, then {@code files}, then {@code exit}. Nothing imports this package.
 */
@NullMarked
package io.ringsort.cli;

import org.jspecify.annotations.NullMarked;
