/** Compiles expressions and aggregations to closures. */
@NullMarked
package org.kithdb.internal.cypher.expression;

import org.jspecify.annotations.NullMarked;
