package org.kithdb.internal.cypher.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Name;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;

/** {@code owner:A:B}. An edge's one label is its type. */
final class LabelTest implements Logic.Condition {
  private final int slot;
  private final Evaluator owner;
  private final List<String> labels;
  private final List<Name<LabelPredicate>> names;
  private final ExpressionLocation location;

  LabelTest(Expr.HasLabels test, Expressions expressions) {
    slot = test.owner() instanceof Variable it && it.kind() == Variable.Kind.NODE ? it.slot() : -1;
    owner = expressions.of(test.owner());
    labels = test.labels();
    names = labels.stream().map(Name::label).toList();
    location = expressions.location(test);
  }

  @Override
  public @Nullable Boolean eval(Frame frame) {
    if (slot >= 0) {
      return frame.ids[slot] == Ids.NULL ? null : bearsAll(frame.ids[slot], frame);
    }
    return switch (owner.eval(frame)) {
      case null -> null;
      case NodeRef node -> bearsAll(node.id(), frame);
      case EdgeRef edge -> labels.stream().allMatch(frame.graph.type(edge.id())::equals);
      case Object other ->
          throw location.wrongType("A test of labels needs a node or a relationship", other);
    };
  }

  private boolean bearsAll(long node, Frame frame) {
    for (int i = 0; i < names.size(); i++) {
      if (!frame.graph.hasLabel(node, names.get(i))) {
        return false;
      }
    }
    return true;
  }
}
