/** Works out from the start of a file how its table is laid out: the encoding, line ends, separator and header. Where two readings remain, it names both and the flag that decides. */
@NullMarked
package io.ringsort.table.internal.layout;

import org.jspecify.annotations.NullMarked;
