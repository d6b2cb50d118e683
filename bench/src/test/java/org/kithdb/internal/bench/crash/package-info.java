/** Real processes, killed under the Interactive mix. */
@NullMarked
package org.kithdb.internal.bench.crash;

import org.jspecify.annotations.NullMarked;
