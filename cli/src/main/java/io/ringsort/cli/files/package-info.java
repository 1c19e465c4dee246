/** The files that the user names. Refuses a name that would mean another file to the JVM than to the user. */
@NullMarked
package io.ringsort.cli.files;

import org.jspecify.annotations.NullMarked;
