/** Adds the benchmark's commands to {@code kith}. */
@NullMarked
package org.kithdb.internal.bench.cli;

import org.jspecify.annotations.NullMarked;
