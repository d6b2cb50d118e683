/** Microbenchmarks of the engine and of each Interactive operation. */
@NullMarked
package org.kithdb.internal.bench.jmh;

import org.jspecify.annotations.NullMarked;
