/** Measures opening, recovery, a long snapshot, churn, and deletes from a hub. */
@NullMarked
package org.kithdb.bench.storage;

import org.jspecify.annotations.NullMarked;
