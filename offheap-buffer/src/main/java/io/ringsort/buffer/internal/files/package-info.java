/**
 * Temporary files: private directories, the locks that let a later run sweep them, and buffered writing. The engine's spills and the
 * front ends' drafts share these.
 */
@NullMarked
package io.ringsort.buffer.internal.files;

import org.jspecify.annotations.NullMarked;
