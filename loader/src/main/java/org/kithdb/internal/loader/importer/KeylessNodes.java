package org.kithdb.internal.loader.importer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.error.KithException;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;

/**
 * Finds the nodes that were there before an import, of the labels that have no key, as Cypher makes
 * them.
 */
final class KeylessNodes {
  private static final long AMBIGUOUS = -1;

  private final GraphReader graph;

  /** The property that stands in for each label's key. */
  private final Map<String, String> properties = new HashMap<>();

  /** For each label and property, the id of the node with each value. */
  private final Map<List<String>, Map<Object, Long>> scans = new HashMap<>();

  KeylessNodes(GraphReader graph) {
    this.graph = graph;
  }

  /** Settles what identifies the nodes that a merge updates, or that only edges refer to. */
  void identify(List<InputPart> nodeParts, Predicate<String> isAnEnd, Settings settings) {
    for (NodeTable table : graph.schema().tables()) {
      String label = table.name();
      List<InputPart> own =
          nodeParts.stream()
              .filter(part -> label.equals(part.input.name()) && !part.layout().isEmpty())
              .toList();
      if (table.key().isPresent() || !(own.isEmpty() ? isAnEnd.test(label) : settings.merges())) {
        continue;
      }
      String name =
          settings.keys().containsKey(label)
              ? settings.keys().get(label)
              : uniqueProperty(label, !own.isEmpty());
      for (InputPart part : own) {
        part.identity = name;
        HeaderLayout layout = part.layout();
        properties.put(
            label,
            spelling(table, layout.headings.get(layout.id(label, Optional.of(table))).name()));
      }
      if (own.isEmpty() && name != null) {
        properties.put(label, spelling(table, name));
      }
    }
  }

  Map<String, String> properties() {
    return properties;
  }

  /** The one node with a value. It looks at each label's nodes once, before any is added. */
  Optional<Node> find(String label, String property, Object value, Consumer<String> ifAmbiguous) {
    Long id =
        scans
            .computeIfAbsent(List.of(label, property), _ -> scan(label, property))
            .get(EdgeMerge.comparable(value));
    if (id != null && id == AMBIGUOUS) {
      ifAmbiguous.accept(
          "several %s nodes have %s %s".formatted(label, property, ValueVector.show(value)));
      return Optional.empty();
    }
    return id == null ? Optional.empty() : graph.node(id);
  }

  private Map<Object, Long> scan(String label, String property) {
    Map<Object, Long> nodes = new HashMap<>();
    graph
        .nodes(label)
        .forEach(
            node -> {
              Object value = node.get(property);
              if (value != null) {
                nodes.merge(EdgeMerge.comparable(value), node.id(), (_, _) -> AMBIGUOUS);
              }
            });
    return nodes;
  }

  private @Nullable String uniqueProperty(String label, boolean isNeeded) {
    List<String> unique =
        graph.schema().declarations(IndexDeclaration.class).stream()
            .filter(rule -> NodeAdmission.makesDistinct(rule) && rule.label().equals(label))
            .map(IndexDeclaration::property)
            .distinct()
            .toList();
    if (unique.size() > 1 && isNeeded) {
      throw new KithException(
          "Each of %s could identify a %s for --merge. Choose one with --key %s=COLUMN."
              .formatted(String.join(", ", unique), label, label));
    }
    return unique.size() == 1 ? unique.getFirst() : null;
  }

  private static String spelling(NodeTable table, String column) {
    return table.findProperty(column).isPresent()
        ? column
        : table.properties().stream()
            .map(Property::name)
            .filter(name -> Heading.loose(name).equals(Heading.loose(column)))
            .findFirst()
            .orElse(column);
  }
}
