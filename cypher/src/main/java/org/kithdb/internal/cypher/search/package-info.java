/** Full-text and vector indexes as Neo4j's clients know them: their procedures. */
@NullMarked
package org.kithdb.internal.cypher.search;

import org.jspecify.annotations.NullMarked;
