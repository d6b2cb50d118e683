package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.catalog.ManyValuedRelation;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** One stage of a plan. A plan is a list of them, which rows pass in order. */
public sealed interface Operator {
  /** A step that leaves the planner no choice. */
  record Plain(Step step) implements Operator {}

  /** Holds every row back until the last, so that no step reads what a later one writes. */
  record Barrier(List<Variable> materializer) implements Operator {}

  /** With a page that has a limit, keeps only that many rows, and publishes the cutoff if any. */
  record Sort(
      List<Step.SortKey> keys,
      List<Variable> materializer,
      Step.@Nullable Page page,
      @Nullable TopKCutoff cutoff)
      implements Operator {}

  /** Gives the body's rows, or one in which its variables are null. */
  record OrNull(List<Planned> body, List<Variable> variables) implements Operator {}

  record Union(Step.Union step, List<List<Planned>> branches) implements Operator {}

  record ForEach(Step.ForEach step, List<Planned> body) implements Operator {}

  /** A match that is planned when it runs, since an earlier write may add to the schema. */
  record Deferred(Step.Match match, RequiredOutput required) implements Operator {}

  /** If it {@code defersErrors}, a row on which the condition fails goes on to the recheck. */
  record Filter(Condition condition, boolean defersErrors) implements Operator {}

  /** Ends a match, and raises the errors of its conditions on the rows that are left. */
  record Recheck(List<Expr> conditions) implements Operator {}

  /** An operator that adds a part of a pattern to batches of rows. */
  sealed interface Batched extends Operator {
    /** The top-k's cutoff, if it reads in that order and stops there. */
    default @Nullable TopKCutoff cutoff() {
      return null;
    }
  }

  /** Gives the nodes of some tables: all, or those that bear a label. */
  record Scan(Variable node, @Nullable String label, List<LabelPredicate> nodes)
      implements Batched {}

  /**
   * Gives at least the nodes whose property equals the value, or is in it. A filter follows, unless
   * it is by a key alone.
   *
   * @param others more equalities, by which it also hashes the unkeyed nodes
   */
  record Seek(
      Variable node,
      Set<StoredNodes> tables,
      String key,
      List<Finder> keys,
      List<LabelPredicate> unkeyed,
      Expr value,
      boolean isList,
      List<Comparison> others)
      implements Batched {
    Seek and(List<Comparison> equalities) {
      return new Seek(node, tables, key, keys, unkeyed, value, isList, equalities);
    }
  }

  /**
   * Gives at least the nodes that a query selects, in the index's order. Filters follow.
   *
   * @param addsNulls whether it must also give the nodes that lack the first property
   */
  record IndexSeek(Variable node, Set<StoredNodes> tables, IndexQuery query, boolean addsNulls)
      implements Batched {
    @Override
    public @Nullable TopKCutoff cutoff() {
      return query.cutoff();
    }
  }

  /** Gives the node that a value is, or is the id of; or those of a list. A filter follows. */
  record IdSeek(Variable node, Set<StoredNodes> tables, Expr value, boolean isList)
      implements Batched {}

  /**
   * Gives edges with their ends: those that a query selects in an index, or else those that a value
   * or its items are, or are the ids of. Filters follow.
   */
  record EdgeSeek(
      Link link,
      HopSet hopSet,
      @Nullable IndexQuery query,
      Expr.@Nullable Binary byId,
      boolean leftKnown,
      boolean rightKnown)
      implements Batched {
    @Override
    public @Nullable TopKCutoff cutoff() {
      return query == null ? null : query.cutoff();
    }
  }

  /** Gives every edge of a relation, with its ends. */
  record EdgeScan(Link link, ManyValuedRelation relation, Variable source, Variable target)
      implements Batched {}

  /**
   * Follows one edge: to any neighbour, or if {@code into}, to the one that the row has.
   *
   * @param ignoresRepeats whether a row that comes twice changes nothing
   */
  record Expand(Traversal traversal, boolean ignoresRepeats) implements Batched {}

  /** Follows two edges to one new node, from two that the row has. */
  record Intersect(Traversal listed, Traversal probed) implements Batched {}

  /** Reads a derived list in place of the edges that it was made from. */
  record ListScan(DerivedListMatch listMatch, Set<Variable> known, @Nullable TopKCutoff cutoff)
      implements Batched {}

  /** Stands for a part of a pattern that nothing reads, by weighting each row with its number. */
  sealed interface Count extends Batched {
    /** Whether it matters only that the number is not zero. */
    boolean ignoresRepeats();
  }

  /** Counts what a scan would give. */
  record NodeCount(Scan scan, boolean ignoresRepeats) implements Count {}

  /** Counts what a traversal would give from every node of its tables. */
  record EdgeCount(Traversal traversal, boolean ignoresRepeats) implements Count {}

  /** Counts what a traversal would give from the row's node. */
  record Degree(Traversal traversal, boolean ignoresRepeats) implements Count {}

  /** Follows every chain that repeats no edge. With {@code lengthOnly}, no step reads its edges. */
  record Walk(Traversal traversal, boolean lengthOnly) implements Batched {}

  /** Finds each node that some chain leads to, once. */
  record Reach(Traversal traversal, boolean excludesStart) implements Batched {}

  /**
   * Searches from both ends for the shortest chains that meet the conditions, or only for their
   * length.
   */
  record Shortest(Traversal traversal, List<Expr> conditions, boolean lengthOnly)
      implements Batched {}

  /** Follows every chain that repeats a link's quantified pattern, and no edge. */
  record Repeat(Traversal traversal) implements Batched {}

  /** Selects the shortest chains of a link's route, to each end that meets the conditions. */
  record PathSearch(Traversal traversal, List<Expr> endConditions) implements Batched {}
}
