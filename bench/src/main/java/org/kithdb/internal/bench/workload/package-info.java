/** The inputs of SNB Interactive: update streams, substitution parameters and the mix. */
@NullMarked
package org.kithdb.internal.bench.workload;

import org.jspecify.annotations.NullMarked;
