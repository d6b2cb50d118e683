/** Resolves a parsed query's names, checks what needs no data, and lowers its clauses to steps. */
@NullMarked
package org.kithdb.internal.cypher.bind;

import org.jspecify.annotations.NullMarked;
