/** Breadth-first search, for the traversal kit, the algorithms and Cypher's paths. */
@NullMarked
package org.kithdb.internal.search;

import org.jspecify.annotations.NullMarked;
