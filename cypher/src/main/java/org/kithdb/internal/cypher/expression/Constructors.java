package org.kithdb.internal.cypher.expression;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.LazyList;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.graph.Trail;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.value.ListBuilder;

/** Compiles what makes a list, a map or a path out of its parts. */
final class Constructors {
  private Constructors() {}

  static Evaluator list(Evaluator[] items) {
    return frame -> {
      var list = new ListBuilder(frame.budget, items.length);
      for (Evaluator item : items) {
        list.add(item.eval(frame));
      }
      return list.build();
    };
  }

  static Evaluator map(List<String> keys, Evaluator[] values) {
    return frame -> {
      Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(values.length);
      long held = 0;
      for (int i = 0; i < values.length; i++) {
        Object value = values[i].eval(frame);
        long bytes = frame.budget.sizeOfItem(value);
        frame.budget.hold(bytes);
        held += bytes;
        map.put(keys.get(i), value);
      }
      frame.budget.release(held);
      return map;
    };
  }

  static Evaluator path(Expr.PathOf path, ExpressionLocation location) {
    return frame -> {
      if (!(frame.get(path.start()) instanceof NodeRef start)) {
        return null;
      }
      List<List<NodeRef>> nodes = new ArrayList<>();
      List<List<EdgeRef>> edges = new ArrayList<>();
      NodeRef end = start;
      nodes.add(List.of(start));
      for (Variable hop : path.hops()) {
        Object crossed = frame.get(hop);
        if (crossed == null) {
          return null;
        }
        if (crossed instanceof Trail.Edges trail) {
          end = trail.end();
          edges.add(trail);
          nodes.add(trail.ends());
          continue;
        }
        for (Object each : crossed instanceof List<?> list ? list : List.of(crossed)) {
          if (!(each instanceof EdgeRef edge)) {
            throw location.wrongType("A path needs relationships", each);
          }
          end = new NodeRef(frame.graph.otherEnd(edge.id(), end.id()));
          edges.add(List.of(edge));
          nodes.add(List.of(end));
        }
      }
      return new PathRef(LazyList.concat(nodes), LazyList.concat(edges));
    };
  }

  static Evaluator group(Expr.GroupOf group, Evaluator matched) {
    return frame -> {
      if (!(matched.eval(frame) instanceof PathRef path)) {
        return null;
      }
      List<?> elements = group.element() % 2 == 0 ? path.nodes() : path.edges();
      int times = path.edges().size() / group.width();
      var list = new ListBuilder(frame.budget, times);
      for (int i = 0; i < times; i++) {
        list.add(elements.get(i * group.width() + group.element() / 2));
      }
      return list.build();
    };
  }
}
