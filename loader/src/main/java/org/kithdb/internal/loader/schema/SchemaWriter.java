package org.kithdb.internal.loader.schema;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.yaml.Yaml;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Rule;
import org.kithdb.schema.SearchIndex;

/** Turns declarations and inputs into a YAML file. */
final class SchemaWriter {
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
          .enable(
              YAMLGenerator.Feature.MINIMIZE_QUOTES,
              YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS,
              YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
          .build();

  private record Ends(@Nullable String source, @Nullable String type, @Nullable String target) {}

  private final SchemaFile schema;
  private final Path file;
  private final ObjectNode root = YAML.createObjectNode();
  private final Map<String, ObjectNode> tables = new HashMap<>();
  private final Map<Ends, ObjectNode> relations = new HashMap<>();

  SchemaWriter(SchemaFile schema, Path file) {
    this.schema = schema;
    this.file = file;
  }

  void write() throws IOException {
    if (schema.provenance() == Provenance.EXPORT) {
      root.put("export", SchemaReader.EXPORT_VERSION);
    }
    schema.declarations().forEach(this::add);
    for (NodeInput input : schema.nodeInputs()) {
      ObjectNode entry =
          addFile(table(input.label()), input.file(), input.options(), input.columns());
      putUnlessNull(entry, "key", input.keyColumn());
    }
    for (EdgeInput input : schema.edgeInputs()) {
      ObjectNode relation = relation(new Ends(input.source(), input.type(), input.target()));
      ObjectNode entry = addFile(relation, input.file(), input.options(), input.columns());
      putUnlessNull(entry, "from", input.sourceColumn());
      putUnlessNull(entry, "to", input.targetColumn());
    }
    Files.writeString(file, YAML.writeValueAsString(root));
  }

  private void add(Declaration declaration) {
    switch (declaration) {
      case Nodes nodes -> add(nodes);
      case Edges edges -> add(edges);
      case Rule rule -> RuleYaml.write(rule, this::entry);
      case SearchIndex index -> SearchIndexYaml.write(index, this::entry);
      case DerivedList list -> DerivedYaml.write(list, entry("derived"));
      case DerivedCount count -> DerivedYaml.write(count, entry("derived"));
      case DerivedRoot tree -> DerivedYaml.write(tree, entry("derived"));
      case Alteration alteration ->
          throw new IllegalArgumentException(
              "A schema file cannot hold " + alteration + ". Leave it out.");
      case Drop drop ->
          throw new IllegalArgumentException(
              "A schema file cannot drop " + drop.name() + ". Leave it out.");
    }
  }

  private void add(Nodes nodes) {
    ObjectNode table = table(nodes.label());
    Column key = nodes.key();
    if (key != null) {
      addProperty(table.put("key", key.name()), key);
    }
    nodes.columns().forEach(column -> addProperty(table, column));
    nodes.labels().forEach(label -> table.withArrayProperty("extra-labels").add(label));
  }

  private void add(Edges edges) {
    ObjectNode relation = relation(new Ends(edges.source(), edges.type(), edges.target()));
    if (edges.shape() != Edges.Shape.DIRECTED) {
      relation.put("shape", Yaml.word(edges.shape()));
    }
    edges.columns().forEach(column -> addProperty(relation, column));
  }

  private static void addProperty(ObjectNode table, Column column) {
    String type = column.dictionary() ? SchemaReader.DICTIONARY : Yaml.word(column.type());
    table
        .withObjectProperty("properties")
        .putIfAbsent(
            column.name(), table.textNode(column.inferred() ? SchemaReader.INFERRED + type : type));
  }

  private ObjectNode addFile(
      ObjectNode table, Path input, FileOptions options, Map<String, String> columns) {
    Path relative = file.toAbsolutePath().resolveSibling("").relativize(input.toAbsolutePath());
    ObjectNode entry = table.withArrayProperty("files").addObject();
    entry.put("path", FilenameUtils.separatorsToUnix(relative.toString()));
    putUnlessNull(entry, "delimiter", options.delimiter());
    putUnlessNull(entry, "encoding", options.encoding());
    putUnlessNull(entry, "date-order", options.dateOrder());
    putUnlessNull(entry, "decimal-comma", options.decimalComma());
    if (options.formulaGuard()) {
      entry.put("formula-guard", true);
    }
    new TreeMap<>(columns)
        .forEach((property, column) -> entry.withObjectProperty("columns").put(property, column));
    return entry;
  }

  private ObjectNode table(String label) {
    return tables.computeIfAbsent(label, _ -> entry("nodes").put("label", label));
  }

  private ObjectNode relation(Ends ends) {
    return relations.computeIfAbsent(
        ends,
        _ -> {
          ObjectNode relation = entry("edges");
          putUnlessNull(relation, "type", ends.type());
          putUnlessNull(relation, "from", ends.source());
          putUnlessNull(relation, "to", ends.target());
          return relation;
        });
  }

  private ObjectNode entry(String section) {
    return root.withArrayProperty(section).addObject();
  }

  static void putUnlessNull(ObjectNode entry, String key, @Nullable Object value) {
    if (value != null) {
      entry.put(key, value.toString());
    }
  }
}
