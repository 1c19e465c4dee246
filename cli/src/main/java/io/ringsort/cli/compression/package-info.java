/** The compression formats that the command adds to a job's, as plug-ins. It uses no other package of the command. */
@NullMarked
package io.ringsort.cli.compression;

import org.jspecify.annotations.NullMarked;
