/** The graph by id and by name: what the engine offers a query language, and the API of names. */
@NullMarked
package org.kithdb.internal.graph;

import org.jspecify.annotations.NullMarked;
