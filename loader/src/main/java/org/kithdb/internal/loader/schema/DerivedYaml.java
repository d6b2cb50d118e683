package org.kithdb.internal.loader.schema;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.kithdb.internal.loader.yaml.Yaml;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Pattern;

/** The entries under {@code derived}, read and written. */
final class DerivedYaml {
  private DerivedYaml() {}

  static Declaration read(Yaml entry) {
    if (entry.find("list").isPresent()) {
      entry.allow("list", "match", "neighbour", "per", "order-by", "inline");
      return new DerivedList(
          entry.get("list").text(),
          pattern(entry.get("match")),
          entry.get("neighbour").text(),
          entry.textOrNull("per"),
          entry.textOrNull("order-by"),
          entry.textsOf("inline"));
    }
    if (entry.find("count").isPresent()) {
      entry.allow("count", "terms");
      return new DerivedCount(
          entry.get("count").text(),
          entry.get("terms").items().stream().map(DerivedYaml::term).toList());
    }
    if (entry.find("root").isPresent()) {
      entry.allow("root", "label", "parent");
      return new DerivedRoot(
          entry.get("label").text(), entry.get("root").text(), entry.get("parent").text());
    }
    throw entry.fault("this entry has no name. Start it with \"list:\", \"count:\" or \"root:\".");
  }

  private static DerivedCount.Term term(Yaml term) {
    term.allow("match", "per", "weight");
    long weight =
        term.find("weight").map(w -> w.number(Integer.MIN_VALUE, Integer.MAX_VALUE)).orElse(1L);
    return new DerivedCount.Term(pattern(term.get("match")), term.get("per").text(), (int) weight);
  }

  private static Pattern pattern(Yaml match) {
    match.allow("nodes", "edges", "where");
    return new Pattern(
        match.get("nodes").members().entrySet().stream()
            .map(node -> new Pattern.Variable(node.getKey(), node.getValue().text()))
            .toList(),
        match.itemsOf("edges").stream().map(DerivedYaml::step).toList(),
        match.itemsOf("where").stream().map(DerivedYaml::condition).toList());
  }

  private static Pattern.Step step(Yaml edge) {
    edge.allow("from", "type", "to", "as");
    return new Pattern.Step(
        edge.find("as").map(Yaml::text).orElse(""),
        edge.get("from").text(),
        edge.get("type").text(),
        edge.get("to").text());
  }

  private static Pattern.Condition condition(Yaml test) {
    if (test.find("node").isPresent()) {
      boolean present = test.find("lacks").isEmpty();
      String verb = present ? "has" : "lacks";
      test.allow("node", verb);
      return new Pattern.HasLabel(test.get("node").text(), test.get(verb).text(), present);
    }
    if (test.find("differs-from").isPresent()) {
      test.allow("field", "differs-from");
      return new Pattern.Different(test.get("field").text(), test.get("differs-from").text());
    }
    test.allow("node", "field", "differs-from", "min", "max");
    return new Pattern.Between(
        test.get("field").text(),
        bound(test, "min", Long.MIN_VALUE),
        bound(test, "max", Long.MAX_VALUE));
  }

  private static long bound(Yaml test, String key, long absent) {
    return test.find(key).map(n -> n.number(Long.MIN_VALUE, Long.MAX_VALUE)).orElse(absent);
  }

  static void write(DerivedList list, ObjectNode entry) {
    write(list.pattern(), entry.put("list", list.name()).putObject("match"));
    entry.put("neighbour", list.neighbour());
    SchemaWriter.putUnlessNull(entry, "per", list.owner());
    SchemaWriter.putUnlessNull(entry, "order-by", list.order());
    list.inline().forEach(field -> entry.withArrayProperty("inline").add(field));
  }

  static void write(DerivedCount count, ObjectNode entry) {
    ArrayNode terms = entry.put("count", count.property()).putArray("terms");
    for (DerivedCount.Term term : count.terms()) {
      ObjectNode written = terms.addObject().put("per", term.variable());
      if (term.weight() != 1) {
        written.put("weight", term.weight());
      }
      write(term.pattern(), written.putObject("match"));
    }
  }

  static void write(DerivedRoot root, ObjectNode entry) {
    entry.put("root", root.property()).put("label", root.label()).put("parent", root.parentType());
  }

  private static void write(Pattern pattern, ObjectNode match) {
    ObjectNode nodes = match.putObject("nodes");
    pattern.variables().forEach(node -> nodes.put(node.name(), node.label()));
    for (Pattern.Step step : pattern.steps()) {
      ObjectNode edge = match.withArrayProperty("edges").addObject();
      edge.put("from", step.source()).put("type", step.type()).put("to", step.target());
      if (!step.name().isEmpty()) {
        edge.put("as", step.name());
      }
    }
    for (Pattern.Condition condition : pattern.conditions()) {
      ObjectNode test = match.withArrayProperty("where").addObject();
      switch (condition) {
        case Pattern.HasLabel(String node, String label, boolean present) ->
            test.put("node", node).put(present ? "has" : "lacks", label);
        case Pattern.Different(String left, String right) ->
            test.put("field", left).put("differs-from", right);
        case Pattern.Between(String field, long min, long max) ->
            test.put("field", field).put("min", min).put("max", max);
      }
    }
  }
}
