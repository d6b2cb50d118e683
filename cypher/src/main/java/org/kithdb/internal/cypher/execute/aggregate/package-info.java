/** Groups and aggregates batches, in tables that threads fill apart and then merge. */
@NullMarked
package org.kithdb.internal.cypher.execute.aggregate;

import org.jspecify.annotations.NullMarked;
