package org.kithdb.internal.loader.importer;

import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.loader.ImportReport;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/** What the files hold for one table, and the declaration that follows from it. */
final class TableDraft {
  /** A property, with all the cells that go into it. */
  static final class Field {
    final String name;
    final ColumnProfile profile = new ColumnProfile();
    @Nullable Type type;

    /** What cells are read as. It differs from the type only for an ANY, which holds them all. */
    @Nullable Type reading;

    boolean dictionary;
    boolean decimalComma;
    boolean dayFirst;

    /** Whether an option or the header asks for the type, even if cells lose digits by it. */
    boolean insisted;

    Field(String name) {
      this.name = name;
    }

    Column column() {
      return new Column(name, Objects.requireNonNull(type), dictionary);
    }
  }

  /**
   * How one file fills the table.
   *
   * @param key the column of the primary key, or {@link HeaderLayout#NONE}
   * @param id the column by which edges refer to a node, or {@link HeaderLayout#NONE}
   * @param fields by column
   */
  record Binding(int key, int id, Map<Integer, Field> fields) {}

  final TargetTable target;
  final Set<String> labels = new LinkedHashSet<>();
  long addedRows;

  private final Map<InputPart, Map<String, ColumnProfile>> profiles = new LinkedHashMap<>();
  private final Map<InputPart, Binding> bindings = new HashMap<>();
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private @Nullable Field key;

  /** The table, with its properties and extra labels by name. */
  record Handles(Table table, Map<String, Property> properties, Map<String, Label> labels) {}

  private @Nullable Handles handles;

  TableDraft(TargetTable target) {
    this.target = target;
  }

  /** The profiles of a file's columns, by their names in its header. */
  Map<String, ColumnProfile> profiles(InputPart part) {
    return profiles.computeIfAbsent(part, _ -> new HashMap<>());
  }

  /** The files that have rows for this table. */
  Set<InputPart> parts() {
    return profiles.keySet();
  }

  Binding binding(InputPart part) {
    Binding binding = bindings.get(part);
    if (binding == null) {
      throw part.headerLine.error("the file changed while it was read", "Import it again");
    }
    return binding;
  }

  Declaration declare(
      Schema known,
      Settings settings,
      TypeOverrides overrides,
      Set<InputPart> mixed,
      List<String> remarks) {
    profiles.keySet().forEach(part -> bind(part, known, overrides, mixed.contains(part)));
    var inference = new TypeInference(target.name(), fields.values(), settings, remarks);
    fields.values().forEach(field -> inference.settle(field, field == key));
    List<Column> columns =
        fields.values().stream().filter(f -> f != key).map(Field::column).toList();
    if (target.holdsEdges()) {
      Edges.Shape shape =
          known
              .findRelation(target.source(), target.name(), target.target())
              .map(relation -> ((StoredRelation) relation).shape())
              .orElse(Edges.Shape.DIRECTED);
      return new Edges(target.source(), target.name(), target.target(), shape, columns);
    }
    labels.remove(target.name());
    return new Nodes(
        target.name(), key == null ? null : key.column(), columns, List.copyOf(labels));
  }

  /**
   * Only the thread that holds a transaction sees its declarations, so it looks for the workers.
   */
  void resolve(Schema schema) {
    Table table = target.in(schema).orElseThrow();
    List<Label> extra = table instanceof NodeTable nodes ? nodes.labels() : List.of();
    handles =
        new Handles(
            table,
            table.properties().stream().collect(toMap(Property::name, property -> property)),
            extra.stream().collect(toMap(Label::name, label -> label)));
  }

  boolean insistsOnKeyType() {
    return key != null && key.insisted;
  }

  Handles handles() {
    return Objects.requireNonNull(handles);
  }

  /** Says which columns were taken for the key or the ends, once for files that agree. */
  Stream<String> describeColumns() {
    Map<String, Path> files = new LinkedHashMap<>();
    for (InputPart part : profiles.keySet()) {
      HeaderLayout layout = part.layout();
      if (layout.isEmpty()) {
        continue;
      }
      Binding binding = binding(part);
      if (target.holdsEdges()) {
        List<Integer> ends = layout.ends();
        files.putIfAbsent(
            "%s goes from %s to %s"
                .formatted(
                    target.name(),
                    layout.describe(ends.getFirst()),
                    layout.describe(ends.getLast())),
            part.file);
      } else if (binding.key() != HeaderLayout.NONE) {
        files.putIfAbsent(
            "the key of %s is %s".formatted(target, layout.describe(binding.key())), part.file);
      }
    }
    return files.entrySet().stream().map(use -> use.getValue() + ": " + use.getKey() + ".");
  }

  ImportReport.Table report() {
    List<Column> columns = fields.values().stream().map(Field::column).toList();
    String keyName = key == null ? "" : key.name;
    return new ImportReport.Table(
        target.toString(), target.holdsEdges(), addedRows, keyName, columns);
  }

  /** In a file that is {@code mixed} of several tables, an empty column is another table's. */
  private void bind(InputPart part, Schema known, TypeOverrides overrides, boolean mixed) {
    HeaderLayout layout = part.layout();
    Optional<? extends Table> table = target.in(known);
    if (layout.isEmpty() && table.isEmpty()) {
      throw part.headerLine.error("the file is empty", "Leave it out, or declare it in a schema");
    }
    HeaderCheck.requireNames(layout, profiles(part), table);
    Optional<NodeTable> nodes = known.findTable(target.name());
    int keyColumn = target.holdsEdges() ? HeaderLayout.NONE : layout.key(target.name(), nodes);
    int idColumn = target.holdsEdges() ? HeaderLayout.NONE : layout.id(target.name(), nodes);
    Map<Integer, String> names = new LinkedHashMap<>();
    for (int column : layout.values()) {
      names.put(column, nameOf(layout, column, table));
    }
    if (!layout.isEmpty()) {
      part.input.columns().forEach((name, from) -> names.put(layout.require(from, name), name));
    }
    if (keyColumn != HeaderLayout.NONE) {
      nodes.flatMap(NodeTable::key).ifPresent(declared -> names.put(keyColumn, declared.name()));
      if (!names.containsKey(keyColumn)) {
        throw layout.error(keyColumn, "the key's column has no name", "Name it, or use --key");
      }
    }
    Map<Integer, Field> bound = new LinkedHashMap<>();
    names.forEach(
        (column, name) -> {
          ColumnProfile cells =
              profiles(part).getOrDefault(layout.header.get(column), new ColumnProfile());
          if (mixed && !cells.hasValues && column != keyColumn) {
            return;
          }
          Field field = fields.computeIfAbsent(name, Field::new);
          if (bound.containsValue(field)) {
            throw layout.error(column, "two columns fill " + name, "Rename one, or add :IGNORE");
          }
          field.profile.merge(cells);
          state(field, layout, column, table.flatMap(t -> t.findProperty(name)), overrides);
          bound.put(column, field);
        });
    Field ownKey = bound.get(keyColumn);
    if (!bindings.isEmpty() && ownKey != key && !layout.isEmpty() && !target.holdsEdges()) {
      throw part.headerLine.error(
          "this file and an earlier one give %s different keys".formatted(target),
          "Name the key's column with --key %s=COLUMN".formatted(target));
    }
    key = layout.isEmpty() ? key : ownKey;
    bindings.put(part, new Binding(keyColumn, idColumn, bound));
  }

  /** The name of a property that is known already, if the column's is near enough to it. */
  private String nameOf(HeaderLayout layout, int column, Optional<? extends Table> table) {
    Heading heading = layout.headings.get(column);
    List<String> names = new ArrayList<>(fields.keySet());
    table.ifPresent(t -> t.properties().forEach(property -> names.add(property.name())));
    return Stream.concat(
            Stream.of(heading.text(), heading.name()).filter(names::contains),
            names.stream()
                .filter(name -> Heading.loose(name).equals(Heading.loose(heading.name())))
                .filter(name -> layout.headings.stream().noneMatch(h -> h.name().equals(name))))
        .findFirst()
        .orElse(heading.name());
  }

  /** The schema's type wins, then the option's, then the header's. */
  private void state(
      Field field,
      HeaderLayout layout,
      int column,
      Optional<Property> known,
      TypeOverrides overrides) {
    Heading heading = layout.headings.get(column);
    Type chosen = overrides.of(target.name(), field.name, heading.name());
    field.insisted |= chosen != null || heading.type() != null;
    if (known.isPresent()) {
      Type type = known.get().type();
      if (known.get().isDerived()) {
        throw layout.error(
            column, "the database computes this property", "Add :IGNORE to its name");
      }
      if (chosen != null && chosen != type && type != Type.ANY) {
        String cause = "this property is declared %s, so it cannot be %s".formatted(type, chosen);
        throw layout.error(column, cause, "Leave out that --type");
      }
      field.type = type;
      if (type != Type.ANY) {
        field.reading = type;
        return;
      }
    }
    if (chosen != null || field.reading == null) {
      field.reading = chosen != null ? chosen : heading.propertyType();
    }
    // A property that Cypher made is an ANY, whose cells are inferred as in a new database.
    if (field.reading == null
        && field.type == Type.ANY
        && (layout.part.isJson() || layout.part.input.isListed())) {
      field.reading = Type.ANY;
    }
  }
}
