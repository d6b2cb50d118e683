package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.Edge;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.internal.value.Hashes;
import org.kithdb.internal.value.JavaValues;
import org.kithdb.internal.value.QueryValues;

/**
 * Pairs rows with the edges that were there before an import and have the same ends and values.
 * Each edge answers for one row, so a file's parallel edges are all added the first time.
 */
final class EdgeMerge {
  private static final long NONE = -1;

  /** The unpaired edges of the sources met so far, chained by a hash of their ends and values. */
  private static final class Candidates {
    /** Whether a row may give any property, so that it must give all. */
    final boolean countsAll;

    final LongHashSet sources = new LongHashSet();
    final Long2LongHashMap first = new Long2LongHashMap(NONE);
    final Long2LongHashMap next = new Long2LongHashMap(NONE);

    Candidates(TableDraft draft) {
      countsAll =
          draft.parts().stream()
              .anyMatch(part -> part.layout().column(Heading.Role.PROPERTIES) != HeaderLayout.NONE);
    }
  }

  private final GraphWriter graph;
  private final Map<TableDraft, Candidates> candidates = new HashMap<>();
  private long paired;

  EdgeMerge(GraphWriter graph) {
    this.graph = graph;
  }

  /** A value in a form that equals the same cell, whichever type was inferred for either. */
  static Object comparable(Object value) {
    return switch (requireNonNull(QueryValues.fromStored(JavaValues.toStored(value)))) {
      case Double real when real == real.longValue() -> String.valueOf(real.longValue());
      case List<?> list -> list;
      case Object other -> other.toString();
    };
  }

  long paired() {
    return paired;
  }

  /** Whether an edge that no earlier row took is the same as a row. The ends are {@link Ids}. */
  boolean take(RowGroup group, int i, long source, long target) {
    Candidates known = candidates.computeIfAbsent(group.draft, Candidates::new);
    long from = graph.publicId(source);
    long to = graph.publicId(target);
    if (known.sources.add(from)) {
      gather(known, group, from);
    }
    Map<String, Object> values = values(group.draft.fieldNames(), name -> group.value(name, i));
    values.putAll(values(group.others(i).keySet(), group.others(i)::get));
    long hash = hash(from, to, values);
    long before = NONE;
    for (long id = known.first.get(hash); id != NONE; before = id, id = known.next.get(id)) {
      Edge edge = graph.edge(id).orElseThrow();
      if (edge.source().id() == from
          && edge.target().id() == to
          && values(known, group, edge).equals(values)) {
        link(
            before == NONE ? known.first : known.next,
            before == NONE ? hash : before,
            known.next.remove(id));
        paired++;
        return true;
      }
    }
    return false;
  }

  /** It runs before the import adds any edge to this source, so it finds only the old ones. */
  private void gather(Candidates known, RowGroup group, long source) {
    for (Edge edge : graph.node(source).orElseThrow().edges(Direction.OUT, group.target.name())) {
      long hash = hash(source, edge.target().id(), values(known, group, edge));
      link(known.next, edge.id(), known.first.put(hash, edge.id()));
    }
  }

  private static void link(Long2LongHashMap chain, long from, long to) {
    if (to == NONE) {
      chain.remove(from);
    } else {
      chain.put(from, to);
    }
  }

  private static Map<String, Object> values(Candidates known, RowGroup group, Edge edge) {
    return values(
        known.countsAll ? edge.properties().keySet() : group.draft.fieldNames(), edge::get);
  }

  private static Map<String, Object> values(
      Set<String> names, Function<String, @Nullable Object> valueOf) {
    Map<String, Object> values = new HashMap<>();
    for (String name : names) {
      Object value = valueOf.apply(name);
      if (value != null) {
        values.put(name, comparable(value));
      }
    }
    return values;
  }

  private static long hash(long source, long target, Map<String, Object> values) {
    return (source * Hashes.GOLDEN_RATIO + target) * Hashes.GOLDEN_RATIO + values.hashCode();
  }
}
