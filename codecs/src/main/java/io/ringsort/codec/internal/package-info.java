/** Shared between Ringsort's own modules. Not API: anything here may change in any release. */
@NullMarked
package io.ringsort.codec.internal;

import org.jspecify.annotations.NullMarked;
