package org.kithdb.internal.cypher.plan;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.index.ValueIndex;

/** What the matches that have been planned tell of their nodes and edges. */
public final class VariableFacts {
  /** The keys and indexes are those that hold every node that the variable can be. */
  record Node(
      Set<StoredNodes> tables,
      double distinct,
      boolean nullable,
      Predicate<String> isKey,
      List<ValueIndex> indexes) {}

  private final Statistics statistics;
  private final Map<Variable, Node> nodes = new HashMap<>();
  private final Map<Variable, List<StoredTable>> edges = new HashMap<>();

  VariableFacts(Statistics statistics) {
    this.statistics = statistics;
  }

  void learn(Variable node, Node facts) {
    nodes.put(node, facts);
  }

  void learn(Variable edge, HopSet hopSet) {
    edges.put(edge, hopSet.edgeTables());
  }

  /** A new set. */
  Set<StoredNodes> tables(Variable node) {
    Node known = nodes.get(node);
    return new LinkedHashSet<>(known == null ? statistics.layout.tables : known.tables());
  }

  /** The tables that a node or an edge can be in, or none if that is not known of an edge. */
  public Collection<? extends StoredTable> tablesOf(Variable entity) {
    return entity.kind() == Variable.Kind.NODE
        ? tables(entity)
        : edges.getOrDefault(entity, List.of());
  }

  /** About how many different values a variable takes. */
  public double distinct(Variable variable) {
    Node known = nodes.get(variable);
    return known == null ? Double.POSITIVE_INFINITY : known.distinct();
  }

  boolean mayBeNull(Variable node) {
    Node known = nodes.get(node);
    return known == null || known.nullable();
  }

  /** Whether every node that a variable can be has a value of a property, and no two the same. */
  public boolean identifies(Variable node, String key) {
    Node known = nodes.get(node);
    // Uniqueness is checked only when a statement that writes has ended.
    if (known == null || known.tables().size() != 1 || statistics.mayWrite()) {
      return false;
    }
    return known.isKey().test(key)
        || (isWholeOrText(statistics.property(known.tables().iterator().next(), key))
            && known.indexes().stream()
                .anyMatch(
                    index ->
                        index.isUnique()
                            && index.scope().properties().equals(List.of(key))
                            && statistics.isComplete(index)));
  }

  /** Two NaNs are unequal to a constraint, but group together. */
  private boolean isWholeOrText(@Nullable StoredProperty property) {
    return property != null
        && statistics.isPacked(property)
        && property.storage.packing() != Packing.DOUBLE
        && property.storage.packing() != Packing.TAGGED;
  }
}
