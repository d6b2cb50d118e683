/** Compiles expressions and aggregations to closures. */
@NullMarked
package org.kithdb.cypher.expression;

import org.jspecify.annotations.NullMarked;
