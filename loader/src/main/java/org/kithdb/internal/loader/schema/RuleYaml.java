package org.kithdb.internal.loader.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.loader.yaml.Yaml;
import org.kithdb.schema.Index;
import org.kithdb.schema.Key;
import org.kithdb.schema.PropertyType;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Typed;
import org.kithdb.schema.Unique;

/** The entries of indexes and constraints, read and written. */
final class RuleYaml {
  /** The section of each kind. */
  static final List<String> SECTIONS = List.of("indexes", "unique", "keys", "required", "types");

  private RuleYaml() {}

  static Rule read(String section, Yaml entry) {
    List<String> allowed = new ArrayList<>(List.of("label", "edge", "property", "name"));
    allowed.addAll(
        section.equals("indexes")
            ? List.of("text")
            : section.equals("types") ? List.of("type") : List.of());
    entry.allow(allowed.toArray(String[]::new));
    boolean onEdges = entry.find("edge").isPresent();
    if (onEdges && entry.find("label").isPresent()) {
      throw entry.fault("this entry has both \"label\" and \"edge\". Remove one.");
    }
    String label = entry.get(onEdges ? "edge" : "label").text();
    List<String> properties = entry.get("property").items().stream().map(Yaml::text).toList();
    boolean isText = entry.find("text").map(SchemaReader::isTrue).orElse(false);
    String type = section.equals("types") ? entry.get("type").text() : "";
    String name = entry.textOrNull("name");
    try {
      var scope = new Scope(onEdges, label, properties);
      Rule rule =
          switch (section) {
            case "indexes" -> new Index(scope, isText, "");
            case "unique" -> new Unique(scope);
            case "keys" -> new Key(scope);
            case "required" -> new Required(scope);
            default -> new Typed(scope, PropertyType.parse(type));
          };
      return rule.with(scope, name != null ? name : rule.defaultName());
    } catch (SchemaException | IllegalArgumentException refused) {
      throw entry.fault("%s", String.valueOf(refused.getMessage()));
    }
  }

  static void write(Rule rule, Function<String, ObjectNode> newEntry) {
    ObjectNode entry =
        newEntry.apply(
            switch (rule) {
              case Index _ -> "indexes";
              case Unique _ -> "unique";
              case Key _ -> "keys";
              case Required _ -> "required";
              case Typed _ -> "types";
            });
    Scope scope = rule.scope();
    entry.put(scope.onEdges() ? "edge" : "label", scope.label());
    if (scope.properties().size() == 1) {
      entry.put("property", scope.properties().getFirst());
    } else {
      scope.properties().forEach(entry.putArray("property")::add);
    }
    if (rule instanceof Index index && index.text()) {
      entry.put("text", true);
    } else if (rule instanceof Typed typed) {
      entry.put("type", typed.type().toString());
    }
    SchemaWriter.putUnlessNull(entry, "name", rule.hasDefaultName() ? null : rule.name());
  }
}
