package org.kithdb.internal.cypher.call;

import java.lang.reflect.RecordComponent;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.procedure.NodeId;
import org.kithdb.query.NodeValue;

/** The components of a record that are marked as {@link NodeId}s, which Cypher knows as nodes. */
final class NodeComponents {
  private static final Pattern ID = Pattern.compile("Id(s?)$");
  private static final Pattern NODE_ID = Pattern.compile("NodeIds?$");

  /** For the name {@code fromNodeId}, the other two are {@code fromNode} and {@code from}. */
  private record Component(
      String name, String nodeName, String role, int position, boolean isList) {
    Component(String name, int position, boolean isList) {
      this(
          name,
          ID.matcher(name).replaceFirst("$1"),
          NODE_ID.matcher(name).replaceFirst(""),
          position,
          isList);
    }
  }

  private final List<Component> components = new ArrayList<>();

  NodeComponents(Class<? extends Record> type) {
    RecordComponent[] all = type.getRecordComponents();
    for (int i = 0; i < all.length; i++) {
      if (all[i].isAnnotationPresent(NodeId.class) && ID.matcher(all[i].getName()).find()) {
        components.add(new Component(all[i].getName(), i, all[i].getType() == List.class));
      }
    }
  }

  /** The names of the columns that follow the record's own. */
  List<String> nodeColumns() {
    return components.stream().map(Component::nodeName).toList();
  }

  /** A view of a row, followed by the nodes that its ids stand for. */
  List<@Nullable Object> withNodes(List<@Nullable Object> row) {
    return new AbstractList<@Nullable Object>() {
      @Override
      public @Nullable Object get(int column) {
        if (column < row.size()) {
          return row.get(column);
        }
        // A node that enters a query is known by its id alone.
        return row.get(components.get(column - row.size()).position()) instanceof Long id
            ? new NodeValue(id, List.of(), Map.of())
            : null;
      }

      @Override
      public int size() {
        return row.size() + components.size();
      }
    };
  }

  /** Replaces the nodes among named arguments by their ids. */
  void takeNodes(Map<String, @Nullable Object> arguments) {
    for (Component component : components) {
      for (String name : List.of(component.name(), component.nodeName(), component.role())) {
        Object given = arguments.get(name);
        // A node that was not found must not pass for the choice of all nodes.
        if (component.isList() && given == null && arguments.containsKey(name)) {
          throw new BindingException("%s is null. Give nodes, or leave it out.".formatted(name));
        }
        Object ids =
            idsOf(component.isList() && given instanceof NodeValue ? List.of(given) : given);
        if (ids != null) {
          arguments.remove(name);
          if (arguments.put(component.name(), ids) != null) {
            throw new BindingException(
                "Give either %s or %s, and not both.".formatted(name, component.name()));
          }
        }
      }
    }
  }

  /** Null unless it is a node or a list of nodes. */
  private static @Nullable Object idsOf(@Nullable Object value) {
    if (value instanceof List<?> list
        && !list.isEmpty()
        && list.stream().allMatch(NodeValue.class::isInstance)) {
      return list.stream().map(node -> ((NodeValue) node).id()).toList();
    }
    return value instanceof NodeValue node ? node.id() : null;
  }
}
