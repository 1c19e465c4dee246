/** The format of a {@link io.ringsort.RecordFile}, which is promised for good. It knows blocks of records, and no objects. */
@NullMarked
package io.ringsort.internal.file;

import org.jspecify.annotations.NullMarked;
