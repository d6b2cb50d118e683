/** What validation and the benchmarks run against. */
@NullMarked
package org.kithdb.bench;

import org.jspecify.annotations.NullMarked;
