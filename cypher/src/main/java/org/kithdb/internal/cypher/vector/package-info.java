/** Batches of rows, and expressions that compute a whole column of one at a time. */
@NullMarked
package org.kithdb.internal.cypher.vector;

import org.jspecify.annotations.NullMarked;
