/** The {@code ringsort} command. Its flags and output are promised; its classes are not. */
@NullMarked
package io.ringsort.cli;

import org.jspecify.annotations.NullMarked;
