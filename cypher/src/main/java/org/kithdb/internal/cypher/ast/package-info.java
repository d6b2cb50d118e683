/**
 * The trees that pass between the stages. The parser makes {@link Clause}s; the binder turns them
 * into {@link Step}s. Both hold {@link Expr}s.
 */
@NullMarked
package org.kithdb.internal.cypher.ast;

import org.jspecify.annotations.NullMarked;
