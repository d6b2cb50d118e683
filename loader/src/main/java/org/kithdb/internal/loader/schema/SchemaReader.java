package org.kithdb.internal.loader.schema;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.loader.yaml.Yaml;
import org.kithdb.internal.loader.yaml.YamlReader;
import org.kithdb.loader.DateOrder;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

/** Turns a YAML file into declarations and inputs. */
final class SchemaReader {
  /** The type of a {@code STRING} that uses a dictionary. */
  static final String DICTIONARY = "dictionary";

  private static final List<String> TYPES =
      Stream.concat(Arrays.stream(Type.values()).map(Yaml::word), Stream.of(DICTIONARY)).toList();
  private static final List<String> OPTIONS =
      List.of("delimiter", "encoding", "date-order", "decimal-comma", "formula-guard");

  private final Path file;
  private final Map<Declaration, String> declarations = new LinkedHashMap<>();
  private final List<NodeInput> nodeInputs = new ArrayList<>();
  private final List<EdgeInput> edgeInputs = new ArrayList<>();
  private FileOptions defaults = FileOptions.NONE;

  SchemaReader(Path file) {
    this.file = file;
  }

  SchemaFile read() throws IOException {
    Yaml root =
        YamlReader.read(file)
            .orElseThrow(
                () -> new SchemaException(file + ": the file is empty. Start it with \"nodes:\"."));
    root.allow("dialect", "nodes", "edges", "derived", "indexes", "unique");
    defaults = root.find("dialect").map(all -> options(allowOptions(all))).orElse(defaults);
    root.itemsOf("nodes").forEach(this::nodes);
    root.itemsOf("edges").forEach(this::edges);
    root.itemsOf("derived").forEach(entry -> declare(entry, DerivedYaml.read(entry)));
    for (Yaml entry : root.itemsOf("indexes")) {
      entry.allow("label", "property", "name");
      var index = new Index(entry.get("label").text(), entry.get("property").text());
      declare(entry, new Index(index.label(), index.property(), nameOf(entry, index)));
    }
    for (Yaml entry : root.itemsOf("unique")) {
      entry.allow("label", "property", "name");
      var unique = new Unique(entry.get("label").text(), entry.get("property").text());
      declare(entry, new Unique(unique.label(), unique.property(), nameOf(entry, unique)));
    }
    return new SchemaFile(List.copyOf(declarations.keySet()), nodeInputs, edgeInputs, declarations);
  }

  private static String nameOf(Yaml entry, IndexDeclaration unnamed) {
    return entry.find("name").map(Yaml::text).orElse(unnamed.name());
  }

  private void declare(Yaml entry, Declaration declaration) {
    declarations.putIfAbsent(declaration, entry.place());
  }

  private void nodes(Yaml entry) {
    entry.allow("label", "key", "properties", "extra-labels", "files");
    String label = entry.get("label").text();
    Map<String, Column> columns = columns(entry);
    String keyName = entry.textOrNull("key");
    Column key = keyName == null ? null : columns.remove(keyName);
    if (keyName != null && key == null) {
      throw entry
          .get("key")
          .fault(
              "the key \"%s\" has no type. Add it to \"properties\" as long or string.", keyName);
    }
    declare(
        entry, new Nodes(label, key, List.copyOf(columns.values()), entry.textsOf("extra-labels")));
    for (Yaml input : inputs(entry, "path", "columns", "key")) {
      nodeInputs.add(
          new NodeInput(
              label, path(input), options(input), input.textOrNull("key"), renamed(input)));
    }
  }

  private void edges(Yaml entry) {
    entry.allow("type", "from", "to", "shape", "properties", "files");
    String type = entry.get("type").text();
    boolean onlyFiles = entry.members().size() == 2 && entry.find("files").isPresent();
    if (!onlyFiles) {
      declare(
          entry,
          new Edges(
              entry.get("from").text(),
              type,
              entry.get("to").text(),
              entry
                  .find("shape")
                  .map(s -> s.oneOf(Edges.Shape.values()))
                  .orElse(Edges.Shape.DIRECTED),
              List.copyOf(columns(entry).values())));
    }
    for (Yaml input : inputs(entry, "path", "columns", "from", "to")) {
      edgeInputs.add(
          new EdgeInput(
              entry.textOrNull("from"),
              type,
              entry.textOrNull("to"),
              path(input),
              options(input),
              input.textOrNull("from"),
              input.textOrNull("to"),
              renamed(input)));
    }
  }

  private static Map<String, Column> columns(Yaml entry) {
    Map<String, Column> columns = new LinkedHashMap<>();
    entry.membersOf("properties").forEach((name, type) -> columns.put(name, column(name, type)));
    return columns;
  }

  private static Column column(String name, Yaml type) {
    String word = type.oneOf(TYPES);
    return word.equals(DICTIONARY)
        ? new Column(name, Type.STRING, true)
        : new Column(name, Type.valueOf(word.toUpperCase(Locale.ROOT)), false);
  }

  /** An entry's files, with a bare path spelled out as {@code path: ...}. */
  private static List<Yaml> inputs(Yaml entry, String... keys) {
    return entry.itemsOf("files").stream()
        .map(f -> f.isMapping() ? f : new Yaml(f.place(), new Yaml.Mapping(Map.of("path", f))))
        .map(input -> allowOptions(input, keys))
        .toList();
  }

  private static Yaml allowOptions(Yaml entry, String... others) {
    return entry.allow(Stream.concat(Stream.of(others), OPTIONS.stream()).toArray(String[]::new));
  }

  private Path path(Yaml input) {
    Yaml path = input.get("path");
    try {
      return file.resolveSibling(path.text());
    } catch (InvalidPathException e) {
      throw path.fault("this is not a path: %s. Rename the file.", e.getReason());
    }
  }

  private static Map<String, String> renamed(Yaml input) {
    Map<String, String> columns = new HashMap<>();
    input.membersOf("columns").forEach((property, column) -> columns.put(property, column.text()));
    return columns;
  }

  private FileOptions options(Yaml entry) {
    return new FileOptions(
        entry.find("delimiter").map(SchemaReader::delimiter).orElse(defaults.delimiter()),
        entry.find("encoding").map(SchemaReader::encoding).orElse(defaults.encoding()),
        entry
            .find("date-order")
            .map(order -> order.oneOf(DateOrder.values()))
            .orElse(defaults.dateOrder()),
        entry.find("decimal-comma").map(SchemaReader::isTrue).orElse(defaults.decimalComma()),
        entry.find("formula-guard").map(SchemaReader::isTrue).orElse(defaults.formulaGuard()));
  }

  private static boolean isTrue(Yaml flag) {
    String word = flag.oneOf(List.of("true", "false", "yes", "no"));
    return word.equals("true") || word.equals("yes");
  }

  private static char delimiter(Yaml value) {
    String text = value.content().equals("") ? "" : value.text();
    if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
      return '\t';
    }
    if (text.length() != 1) {
      throw value.fault("a delimiter is one character in quotes, such as \"|\", or the word tab.");
    }
    return text.charAt(0);
  }

  private static Charset encoding(Yaml value) {
    try {
      return Charset.forName(value.text());
    } catch (IllegalArgumentException e) {
      throw value.fault(
          "\"%s\" is not an encoding. Use one such as UTF-8, UTF-16 or windows-1252.",
          value.text());
    }
  }
}
