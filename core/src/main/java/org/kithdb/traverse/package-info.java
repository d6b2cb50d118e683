/**
 * Building blocks for hand-written queries: sets and counters over rows, a top-k, a two-hop
 * neighbourhood and path searches.
 *
 * <p>Each borrows its memory from a transaction, so it belongs to that transaction's thread and
 * must not outlive it. Once that memory has grown to fit the graph, nothing here allocates for a
 * node or an edge. Borrow outside loops, and reuse.
 */
@NullMarked
package org.kithdb.traverse;

import org.jspecify.annotations.NullMarked;
