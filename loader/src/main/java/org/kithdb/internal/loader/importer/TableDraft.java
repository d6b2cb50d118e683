package org.kithdb.internal.loader.importer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.PropertyValues;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.loader.schema.Provenance;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.loader.ImportReport;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** What the files hold for one table, and the declaration that follows from it. */
final class TableDraft {
  /** In a narrow import, a column is typed if one row in so many fills it, or the rows are few. */
  private static final int ROWS_PER_VALUE = 16;

  private static final int FEW_ROWS = 1024;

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

  /** The types in which an export wrote its cells. */
  final Map<String, Type> exportedTypes = new HashMap<>();

  long surveyedRows;
  long addedRows;

  /** Its table, once that is declared. Shared edges have none. */
  @Nullable StoredTable table;

  private final Map<InputPart, Map<String, ColumnProfile>> profiles = new LinkedHashMap<>();
  private final Map<InputPart, Binding> bindings = new HashMap<>();
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private @Nullable Field key;

  /** The names of its fields and of its table's properties, by their loose spelling. */
  private final Map<String, List<String>> spellings = new HashMap<>();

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

  /** Takes over the cells that another draft has seen. */
  void absorb(TableDraft other) {
    surveyedRows += other.surveyedRows;
    other.profiles.forEach(
        (part, columns) -> {
          Map<String, ColumnProfile> own = profiles(part);
          columns.forEach(
              (name, cells) -> own.computeIfAbsent(name, _ -> new ColumnProfile()).merge(cells));
        });
  }

  boolean hasTypedHeadings() {
    return parts().stream()
        .anyMatch(
            part ->
                profiles(part).keySet().stream().anyMatch(name -> Heading.of(name).type() != null));
  }

  /** Finds the field that each column of each file fills. */
  void bind(SchemaView known, TypeOverrides overrides, Set<InputPart> mixed) {
    target.in(known).ifPresent(own -> own.properties().forEach(property -> spell(property.name())));
    parts().forEach(part -> bind(part, known, overrides, mixed.contains(part)));
  }

  @Nullable Field field(String name) {
    return fields.get(name);
  }

  Set<String> fieldNames() {
    return fields.keySet();
  }

  @Nullable Field key() {
    return key;
  }

  /** Makes its key an ordinary property, by which this import's edges may still refer to nodes. */
  void dropKey() {
    key = null;
    bindings.replaceAll(
        (_, binding) -> new Binding(HeaderLayout.NONE, binding.id(), binding.fields()));
  }

  /** Chooses the types that are still open. */
  void settle(Settings settings, List<String> remarks) {
    var inference = new TypeInference(target.name(), fields.values(), settings, remarks);
    fields.values().forEach(field -> inference.settle(field, field == key));
  }

  /** The number of its properties and extra labels. */
  int width() {
    return fields.size() + labels.size();
  }

  /** What its own table needs. A name that is left out comes with its first use. */
  Optional<Declaration> declaration(SchemaView known, boolean isNarrow) {
    List<Column> columns =
        fields.values().stream()
            .filter(
                field ->
                    field != key
                        && !field.isKnown
                        && (field.insisted || earnsColumn(field, isNarrow)))
            .map(field -> field.column(false))
            .toList();
    boolean declaresLabels =
        isNarrow && parts().stream().noneMatch(part -> part.input.provenance().isExport());
    return switch (target.kind()) {
      case NODES ->
          Optional.of(
              new Nodes(
                  target.name(),
                  key == null ? null : key.column(true),
                  columns,
                  declaresLabels ? List.copyOf(labels) : List.of()));
      case TRIPLE -> {
        Edges.Shape shape =
            target
                .in(known)
                .map(own -> ((StoredRelation) own).shape())
                .orElse(Edges.Shape.DIRECTED);
        yield Optional.of(
            new Edges(target.source(), target.name(), target.target(), shape, columns));
      }
      case SHARED -> Optional.empty();
    };
  }

  private boolean earnsColumn(Field field, boolean isNarrow) {
    long values = field.profile.count(field.profile.shapes());
    return PropertyValues.isCommon(values, surveyedRows)
        || (isNarrow && values * ROWS_PER_VALUE + FEW_ROWS >= surveyedRows);
  }

  /** Says which columns were taken for the key or the ends, once for files that agree. */
  Stream<String> describeColumns() {
    Map<String, Path> files = new LinkedHashMap<>();
    for (InputPart part : profiles.keySet()) {
      HeaderLayout layout = part.layout();
      if (layout.isEmpty() || part.hasOwnHeader()) {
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
    List<Column> columns =
        fields.values().stream().map(field -> field.column(field == key)).toList();
    String keyName = key == null ? "" : key.name;
    return new ImportReport.Table(
        target.toString(), target.holdsEdges(), addedRows, keyName, columns);
  }

  /** In a file that is {@code mixed} of several tables, an empty column is another table's. */
  private void bind(InputPart part, SchemaView known, TypeOverrides overrides, boolean mixed) {
    HeaderLayout layout = part.layout();
    Optional<StoredTable> own = target.in(known);
    if (layout.isEmpty() && own.isEmpty()) {
      throw part.headerLine.error("the file is empty", "Leave it out, or declare it in a schema");
    }
    HeaderCheck.requireNames(layout, profiles(part), own);
    Optional<NodeTable> nodes = known.findTable(target.name());
    int keyColumn = target.holdsEdges() ? HeaderLayout.NONE : layout.key(target.name(), nodes);
    int idColumn = target.holdsEdges() ? HeaderLayout.NONE : layout.id(target.name(), nodes);
    Map<Integer, String> names = new LinkedHashMap<>();
    IntStream columns =
        mixed
            ? IntStream.concat(
                    profiles(part).keySet().stream().mapToInt(layout::find),
                    IntStream.of(keyColumn))
                .filter(column -> column != HeaderLayout.NONE && layout.isValue(column))
                .sorted()
            : IntStream.of(layout.values());
    columns.forEach(column -> names.put(column, nameOf(layout, column)));
    if (!layout.isEmpty()) {
      part.input.columns().forEach((name, from) -> names.put(layout.require(from, name), name));
    }
    if (keyColumn != HeaderLayout.NONE) {
      nodes.flatMap(NodeTable::key).ifPresent(declared -> names.put(keyColumn, declared.name()));
      if (!names.containsKey(keyColumn)) {
        throw layout.error(keyColumn, "the key's column has no name", "Name it, or use --key");
      }
    }
    Map<Integer, Field> bound = new HashMap<>();
    Set<String> filled = new HashSet<>();
    names.forEach(
        (column, name) -> {
          ColumnProfile cells =
              profiles(part).getOrDefault(layout.header.get(column), new ColumnProfile());
          if (mixed && !cells.hasValues && column != keyColumn) {
            return;
          }
          Field field = fields.computeIfAbsent(name, Field::new);
          if (!filled.add(name)) {
            throw layout.error(column, "two columns fill " + name, "Rename one, or add :IGNORE");
          }
          spell(name);
          field.profile.merge(cells);
          ValueKind kind = part.kindOf(column);
          if (kind == null) {
            field.hasUntypedCells |= cells.hasValues;
          } else if (cells.hasValues || column == keyColumn) {
            field.declaredTypes.add(CellReader.typeOf(kind));
          }
          state(
              field,
              layout,
              column,
              own.map(it -> it.findProperty(name, Long.MAX_VALUE)).orElse(null),
              overrides);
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

  private void spell(String name) {
    List<String> alike = spellings.computeIfAbsent(Heading.loose(name), _ -> new ArrayList<>());
    if (!alike.contains(name)) {
      alike.add(name);
    }
  }

  /** The name of a property that is known already, if the column's is near enough to it. */
  private String nameOf(HeaderLayout layout, int column) {
    Heading heading = layout.headings.get(column);
    if (layout.part.input.provenance() == Provenance.EXPORT) {
      return heading.name();
    }
    if (spellings.getOrDefault(Heading.loose(heading.text()), List.of()).contains(heading.text())) {
      return heading.text();
    }
    List<String> alike = spellings.getOrDefault(Heading.loose(heading.name()), List.of());
    return alike.contains(heading.name())
        ? heading.name()
        : alike.stream().filter(name -> !layout.hasName(name)).findFirst().orElse(heading.name());
  }

  /** A declared type wins, then the option's, the header's, and one that was inferred before. */
  private void state(
      Field field,
      HeaderLayout layout,
      int column,
      @Nullable StoredProperty known,
      TypeOverrides overrides) {
    Heading heading = layout.headings.get(column);
    Input input = layout.part.input;
    Type chosen = overrides.of(target.name(), field.name, heading.name());
    field.insisted |= chosen != null || heading.type() != null;
    if (known != null) {
      if (known.isDerived()) {
        throw layout.error(
            column, "the database computes this property", "Add :IGNORE to its name");
      }
      if (chosen != null && chosen != known.type() && known.isStrict()) {
        String cause =
            "this property is declared %s, so it cannot be %s".formatted(known.type(), chosen);
        throw layout.error(column, cause, "Leave out that --type");
      }
      field.isKnown = true;
      field.type = known.type();
      if (known.isStrict()) {
        field.isStrict = true;
        field.reading = known.type();
        return;
      }
    }
    if (chosen != null || field.reading == null) {
      field.reading = chosen != null ? chosen : heading.propertyType();
    }
    if (field.reading != null) {
      return;
    }
    if (input.provenance() == Provenance.EXPORT || exportedTypes.containsKey(field.name)) {
      field.reading = exportedTypes.getOrDefault(field.name, Type.ANY);
    } else if (field.type != null && field.type != Type.ANY) {
      field.reading = field.type;
      field.isLenient = true;
    } else if (field.type == Type.ANY && (layout.part.isJson() || input.isListed())) {
      // Otherwise the cells of a property that Cypher made are inferred, as in a new database.
      field.reading = Type.ANY;
    }
  }
}
