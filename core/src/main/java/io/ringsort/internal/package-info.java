/** What the sorter and jobs share. Nothing here is promised to stay. */
@NullMarked
package io.ringsort.internal;

import org.jspecify.annotations.NullMarked;
