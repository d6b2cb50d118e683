/** Follows chains of edges: all of them, their ends alone, or the shortest. */
@NullMarked
package org.kithdb.internal.cypher.execute.path;

import org.jspecify.annotations.NullMarked;
