/**
 * Matches patterns a batch at a time. Each operator runs one tight loop over columns of ids, so the
 * cache misses of different rows overlap.
 */
@NullMarked
package org.kithdb.internal.cypher.execute.batch;

import org.jspecify.annotations.NullMarked;
