/**
 * What changes the graph or its schema: CREATE, MERGE, SET, REMOVE, DELETE, and the index commands.
 */
@NullMarked
package org.kithdb.internal.cypher.update;

import org.jspecify.annotations.NullMarked;
