/**
 * The jobs that join two tables. They read rows through the table and columns packages, and know nothing of flags.
 */
@NullMarked
package io.ringsort.cli.join;

import org.jspecify.annotations.NullMarked;
