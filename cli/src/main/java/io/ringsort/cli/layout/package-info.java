/**
 * Works out from the start of a file how its table is laid out: the encoding, line ends, separator and header. Where two
 * readings remain, it names both and the flag that decides. It may touch {@code table}, {@code input}, {@code files} and {@code exit}.
 */
@NullMarked
package io.ringsort.cli.layout;

import org.jspecify.annotations.NullMarked;
