package org.kithdb.internal.cypher.bind;

import java.util.List;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Edit;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.ValueType;

/** Binds SET, REMOVE and DELETE. */
final class EditBinder {
  private final Context context;
  private final ExpressionBinder binder;

  EditBinder(Scope scope) {
    context = scope.context;
    binder = new ExpressionBinder(scope);
  }

  List<Edit> bind(List<Edit> edits) {
    return edits.stream().map(edit -> context.source.markLike(bind(edit), edit)).toList();
  }

  private Edit bind(Edit edit) {
    return switch (edit) {
      case Edit.SetProperty it ->
          new Edit.SetProperty(owner(it.owner()), it.key(), binder.bind(it.value()));
      case Edit.SetDynamicProperty it ->
          new Edit.SetDynamicProperty(
              owner(it.owner()),
              binder.bind(it.key(), "A dynamic key", ValueType.STRING),
              binder.bind(it.value()));
      case Edit.SetProperties it ->
          new Edit.SetProperties(
              owner(it.owner()),
              binder.bind(
                  it.map(),
                  "Setting all properties",
                  ValueType.MAP,
                  ValueType.NODE,
                  ValueType.EDGE),
              it.replace());
      case Edit.SetLabels it ->
          new Edit.SetLabels(
              binder.bind(it.owner(), "Changing a label", ValueType.NODE),
              context.labels(it.labels()),
              it.dynamicLabels().stream().map(binder::names).toList(),
              it.present());
    };
  }

  private Expr owner(Expr written) {
    return binder.bind(written, "Changing a property", ValueType.NODE, ValueType.EDGE);
  }

  Step delete(Clause.Delete clause) {
    return new Step.Delete(clause.detach(), clause.targets().stream().map(this::target).toList());
  }

  private Expr target(Expr written) {
    if (written instanceof Expr.HasLabels) {
      throw context.error("InvalidDelete", written, "DELETE cannot take a label away. Use REMOVE.");
    }
    return binder.bind(
        written, "DELETE", ValueType.NODE, ValueType.EDGE, ValueType.PATH, ValueType.LIST);
  }
}
