/** Measures opening, recovery, a long snapshot, churn, and deletes from a hub. */
@NullMarked
package org.kithdb.internal.bench.storage;

import org.jspecify.annotations.NullMarked;
