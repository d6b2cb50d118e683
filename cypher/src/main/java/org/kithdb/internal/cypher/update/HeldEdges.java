package org.kithdb.internal.cypher.update;

import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.graph.ReusedEdgeIds;
import org.kithdb.internal.cypher.runtime.Frame;

/** The edges inside a row's values, which may have become {@link ReusedEdgeIds}. */
final class HeldEdges {
  private HeldEdges() {}

  static void forEach(@Nullable Object value, Frame frame, LongConsumer action) {
    frame.budget.tick();
    switch (value) {
      case EdgeRef(long id) -> action.accept(id);
      case PathRef path -> forEach(path.edges(), frame, action);
      case List<?> list -> list.forEach(item -> forEach(item, frame, action));
      case Map<?, ?> map -> map.values().forEach(item -> forEach(item, frame, action));
      case null, default -> {}
    }
  }

  /** Refuses a successor, now or later, to an edge deleted after the first {@code count}. */
  static void keepIfVacated(long edge, int count, Frame frame) {
    ReusedEdgeIds reusedEdgeIds = frame.graph.reusedEdgeIds();
    if (reusedEdgeIds.isAfter(edge, count)) {
      reusedEdgeIds.keep(edge);
      if (frame.graph.exists(edge)) {
        reusedEdgeIds.requireDistinct(edge, frame.graph.type(edge));
      }
    }
  }
}
