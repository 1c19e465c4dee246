/** Writes a stretch of a line as bytes whose unsigned order is the order asked for. It uses no other package of the command. */
@NullMarked
package io.ringsort.table.internal.keys;

import org.jspecify.annotations.NullMarked;
