/** Opens an input, and writes a result to a stream, or to a file whole or not at all. */
@NullMarked
package io.ringsort.table.internal.files;

import org.jspecify.annotations.NullMarked;
