/** Runs SNB's Business Intelligence workload. */
@NullMarked
package org.kithdb.bench.bi;

import org.jspecify.annotations.NullMarked;
