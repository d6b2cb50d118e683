/** Runs SNB's Business Intelligence workload. */
@NullMarked
package org.kithdb.internal.bench.bi;

import org.jspecify.annotations.NullMarked;
