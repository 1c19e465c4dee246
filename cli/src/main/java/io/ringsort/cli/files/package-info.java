/**
 * The files that the user names: checks them before the work begins, opens an input, and writes a result to a stream, or
 * to a file whole or not at all.
 *
 * <p>It may touch {@code exit}, and the engine's temporary storage for drafts.
 */
@NullMarked
package io.ringsort.cli.files;

import org.jspecify.annotations.NullMarked;
