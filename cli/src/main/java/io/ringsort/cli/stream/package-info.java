/** Runs programs as the mappers, combiners and reducers of a job. It uses no other package of the command. */
@NullMarked
package io.ringsort.cli.stream;

import org.jspecify.annotations.NullMarked;
