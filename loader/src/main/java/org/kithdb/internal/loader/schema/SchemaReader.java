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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.loader.yaml.Yaml;
import org.kithdb.internal.loader.yaml.YamlReader;
import org.kithdb.loader.DateOrder;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** Turns a YAML file into declarations and inputs. */
final class SchemaReader {
  /** The type of a {@code STRING} that uses a dictionary. */
  static final String DICTIONARY = "dictionary";

  /** Stands before a type that is not strict. */
  static final String INFERRED = "inferred ";

  /** What an export says of itself under {@code export}. */
  static final int EXPORT_VERSION = 2;

  private static final List<String> TYPES =
      Stream.concat(Arrays.stream(Type.values()).map(Yaml::word), Stream.of(DICTIONARY)).toList();
  private static final List<String> OPTIONS =
      List.of("delimiter", "encoding", "date-order", "decimal-comma", "formula-guard");

  private static final Pattern EXPORTED_NAME =
      Pattern.compile("([\\p{L}\\p{Nd}_]+)(?:-\\d+)?\\.(?:csv|jsonl)");

  private final Path file;
  private final Map<Declaration, String> declarations = new LinkedHashMap<>();
  private final List<NodeInput> nodeInputs = new ArrayList<>();
  private final List<EdgeInput> edgeInputs = new ArrayList<>();
  private Provenance provenance = Provenance.SCHEMA;
  private FileOptions defaults = FileOptions.NONE;

  SchemaReader(Path file) {
    this.file = file;
  }

  SchemaFile read() throws IOException {
    Yaml root =
        YamlReader.read(file)
            .orElseThrow(
                () -> new SchemaException(file + ": the file is empty. Start it with \"nodes:\"."));
    provenance = provenanceOf(root);
    root.allow(
        "export",
        "dialect",
        "nodes",
        "edges",
        "derived",
        "indexes",
        "unique",
        "keys",
        "required",
        "types",
        SearchIndexYaml.FULL_TEXT,
        SearchIndexYaml.VECTORS);
    defaults = root.find("dialect").map(all -> options(allowOptions(all))).orElse(defaults);
    root.itemsOf("nodes").forEach(this::nodes);
    root.itemsOf("edges").forEach(this::edges);
    root.itemsOf("derived").forEach(entry -> declare(entry, DerivedYaml.read(entry)));
    for (String section : RuleYaml.SECTIONS) {
      root.itemsOf(section).forEach(entry -> declare(entry, RuleYaml.read(section, entry)));
    }
    root.itemsOf(SearchIndexYaml.FULL_TEXT)
        .forEach(entry -> declare(entry, SearchIndexYaml.readFullText(entry)));
    root.itemsOf(SearchIndexYaml.VECTORS)
        .forEach(entry -> declare(entry, SearchIndexYaml.readVector(entry)));
    return new SchemaFile(
        List.copyOf(declarations.keySet()), nodeInputs, edgeInputs, provenance, declarations);
  }

  /** An export of format 1 has no mark, but it gives each table one file, which it names for it. */
  private static Provenance provenanceOf(Yaml root) {
    if (root.find("export").isPresent()) {
      long _ = root.get("export").number(EXPORT_VERSION, EXPORT_VERSION);
      return Provenance.EXPORT;
    }
    List<Yaml> tables = root.itemsOf("nodes");
    return !tables.isEmpty()
            && root.find("dialect").isEmpty()
            && tables.stream().allMatch(SchemaReader::isAsExported)
        ? Provenance.FORMAT_1_EXPORT
        : Provenance.SCHEMA;
  }

  private static boolean isAsExported(Yaml table) {
    List<Yaml> files = table.itemsOf("files");
    if (files.size() != 1
        || !files.getFirst().isMapping()
        || !Set.of("path", "formula-guard", "columns")
            .containsAll(files.getFirst().members().keySet())) {
      return false;
    }
    String label = name(table.get("label"));
    Matcher path = EXPORTED_NAME.matcher(files.getFirst().get("path").text());
    // An underscore stands for any character, and a long label is cut.
    return path.matches()
        && Pattern.compile(path.group(1).replace('_', '.'), Pattern.DOTALL)
            .matcher(label + "_")
            .lookingAt();
  }

  /** A label, which is empty for the nodes that have none. */
  private static String name(Yaml label) {
    return label.content().equals("") ? NodeTable.UNLABELLED : label.text();
  }

  private String label(Yaml label) {
    return provenance == Provenance.EXPORT ? name(label) : provenance.label(label.text());
  }

  private void declare(Yaml entry, Declaration declaration) {
    declarations.putIfAbsent(declaration, entry.place());
  }

  private void nodes(Yaml entry) {
    entry.allow("label", "key", "properties", "extra-labels", "files");
    String label = label(entry.get("label"));
    Map<String, Column> columns = columns(entry);
    String keyName = entry.textOrNull("key");
    Column key = keyName == null ? null : columns.remove(keyName);
    if (key != null && key.inferred()) {
      throw entry.get("key").fault("a key's type is strict. Remove the word \"inferred\".");
    }
    if (keyName != null && key == null) {
      throw entry
          .get("key")
          .fault(
              "the key \"%s\" has no type. Add it to \"properties\" as long or string.", keyName);
    }
    declare(
        entry,
        new Nodes(
            label,
            key,
            List.copyOf(columns.values()),
            entry.itemsOf("extra-labels").stream()
                .map(this::label)
                .filter(extra -> !extra.isEmpty())
                .toList()));
    for (Yaml input : inputs(entry, "path", "columns", "key")) {
      nodeInputs.add(
          new NodeInput(
              label, path(input), options(input), input.textOrNull("key"), renamed(input)));
    }
  }

  private void edges(Yaml entry) {
    entry.allow("type", "from", "to", "shape", "properties", "files");
    String type = entry.textOrNull("type");
    boolean onlyFiles =
        entry.members().size() == (type == null ? 1 : 2) && entry.find("files").isPresent();
    if (!onlyFiles) {
      declare(
          entry,
          new Edges(
              label(entry.get("from")),
              entry.get("type").text(),
              label(entry.get("to")),
              entry
                  .find("shape")
                  .map(s -> s.oneOf(Edges.Shape.values()))
                  .orElse(Edges.Shape.DIRECTED),
              List.copyOf(columns(entry).values())));
    }
    for (Yaml input : inputs(entry, "path", "columns", "from", "to")) {
      edgeInputs.add(
          new EdgeInput(
              entry.find("from").map(this::label).orElse(null),
              type,
              entry.find("to").map(this::label).orElse(null),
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
    boolean inferred = type.text().startsWith(INFERRED);
    String word =
        new Yaml(type.place(), type.text().substring(inferred ? INFERRED.length() : 0))
            .oneOf(TYPES);
    return word.equals(DICTIONARY)
        ? new Column(name, Type.STRING, true, inferred)
        : new Column(name, Type.valueOf(word.toUpperCase(Locale.ROOT)), false, inferred);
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

  static boolean isTrue(Yaml flag) {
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
