package org.kithdb.internal.cypher.update;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.cypher.ast.Edit;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Errors;

/** The items of SET or REMOVE. Each sees what those before it wrote, and skips a null owner. */
final class Editing {
  @FunctionalInterface
  private interface Action {
    void apply(long owner, Frame frame);
  }

  private record Item(Evaluator owner, boolean needsNode, Action action, UpdateLocation location) {}

  private final List<Item> items;

  Editing(List<Edit> edits, Compiler compiler) {
    items = edits.stream().map(edit -> compile(edit, compiler)).toList();
  }

  private static Item compile(Edit edit, Compiler compiler) {
    Expr owner = edit.inputs().getFirst();
    var location = new UpdateLocation(compiler.source(), edit);
    Action action =
        switch (edit) {
          case Edit.SetProperty it -> {
            Evaluator value = compiler.expression(it.value());
            yield (id, frame) ->
                PropertyWrites.setAll(
                    id,
                    Collections.<String, @Nullable Object>singletonMap(it.key(), value.eval(frame)),
                    frame,
                    location);
          }
          case Edit.SetProperties it -> {
            Evaluator map = compiler.expression(it.map());
            yield it.replace()
                ? (id, frame) ->
                    PropertyWrites.replaceAll(
                        id,
                        PropertyWrites.asMap(map.eval(frame), frame.graph, location),
                        frame,
                        location)
                : (id, frame) ->
                    PropertyWrites.setAll(
                        id,
                        PropertyWrites.asMap(map.eval(frame), frame.graph, location),
                        frame,
                        location);
          }
          case Edit.SetDynamicProperty it -> {
            Evaluator key = compiler.expression(it.key());
            Evaluator value = compiler.expression(it.value());
            yield (id, frame) ->
                PropertyWrites.setAll(
                    id,
                    Collections.<String, @Nullable Object>singletonMap(
                        key(key.eval(frame), location), value.eval(frame)),
                    frame,
                    location);
          }
          case Edit.SetLabels it -> {
            var source = new LabelSource(it.labels(), it.dynamicLabels(), location, compiler);
            yield (id, frame) ->
                source
                    .labels(frame)
                    .forEach(label -> setLabel(id, label, it.present(), frame, location));
          }
        };
    return new Item(compiler.expression(owner), edit instanceof Edit.SetLabels, action, location);
  }

  private static String key(@Nullable Object value, UpdateLocation location) {
    if (value instanceof String key) {
      return key;
    }
    throw location.wrongType(
        "A dynamic key needs a string, but was given %s.".formatted(Errors.describe(value)));
  }

  static void setLabel(
      long node, String label, boolean present, Frame frame, UpdateLocation location) {
    Graph graph = frame.graph;
    graph.requireLive(node);
    try {
      Identifiers.requireValid(label);
    } catch (SchemaException refused) {
      throw location.invalidName(refused);
    }
    try {
      if (!graph.writer().setLabel(node, label, present)) {
        return;
      }
    } catch (SchemaException refused) {
      throw location.misfit(String.valueOf(refused.getMessage()));
    }
    graph.wrote();

    if (present) {
      frame.changes.labelsAdded++;
    } else {
      frame.changes.labelsRemoved++;
    }
  }

  void run(Frame frame) {
    for (Item item : items) {
      switch (item.owner().eval(frame)) {
        case null -> {}
        case NodeRef(long id) -> item.action().apply(id, frame);
        case EdgeRef(long id) when !item.needsNode() -> item.action().apply(id, frame);
        default ->
            throw item.location()
                .wrongType(
                    item.needsNode()
                        ? "Only a node has labels."
                        : "Only the properties of a node or a relationship can be changed.");
      }
    }
  }
}
