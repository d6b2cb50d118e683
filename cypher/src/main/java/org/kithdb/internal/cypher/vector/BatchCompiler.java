package org.kithdb.internal.cypher.vector;

import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.Layout;
import org.kithdb.internal.cypher.runtime.Compiler;

/** What compiling for batches must know besides how to compile closures. */
public interface BatchCompiler extends Compiler {
  Layout layout();

  /** The tables that a node or an edge is in, once its match is complete. */
  Collection<? extends StoredTable> tablesOf(Variable entity);

  /** About how many different values a variable takes. */
  double distinct(Variable variable);

  /** Whether every node that a variable can be has its own value of a property. */
  boolean identifies(Variable node, String key);

  /**
   * The number of a subquery's rows, for a whole batch at once; or null if it cannot be had so.
   *
   * @param onlyIfCheap whether some rows do not need it, so that it may cost only a look-up each
   */
  @Nullable Input rowCounts(Expr.Subquery subquery, Columns columns, boolean onlyIfCheap);
}
