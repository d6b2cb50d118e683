/** The store as Cypher sees it: ids, labels, and values of Cypher's types. */
@NullMarked
package org.kithdb.internal.cypher.graph;

import org.jspecify.annotations.NullMarked;
