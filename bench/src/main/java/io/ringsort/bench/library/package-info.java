/** Benchmarks of the library as a Java program uses it: objects in, objects out. */
@NullMarked
package io.ringsort.bench.library;

import org.jspecify.annotations.NullMarked;
