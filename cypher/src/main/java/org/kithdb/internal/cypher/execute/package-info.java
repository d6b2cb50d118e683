/**
 * Runs plans. Rows are pushed from one operator to the next through one {@link
 * org.kithdb.internal.cypher.runtime.Frame}; inside a pattern they go in batches of ids.
 */
@NullMarked
package org.kithdb.internal.cypher.execute;

import org.jspecify.annotations.NullMarked;
