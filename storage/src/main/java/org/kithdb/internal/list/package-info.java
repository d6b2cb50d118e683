/** Versioned sorted lists, one to a row: adjacency, derived lists and the postings of indexes. */
@NullMarked
package org.kithdb.internal.list;

import org.jspecify.annotations.NullMarked;
