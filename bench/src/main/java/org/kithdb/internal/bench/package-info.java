/** What validation and the benchmarks run against. */
@NullMarked
package org.kithdb.internal.bench;

import org.jspecify.annotations.NullMarked;
