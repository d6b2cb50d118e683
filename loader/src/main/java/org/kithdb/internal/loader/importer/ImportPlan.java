package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.graph.RelationPlacement;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.ImportReport;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;

/** The tables that an import fills. The survey adds to it, one thread at a time. */
final class ImportPlan {
  /** Each label that comes first in a row may have a key, and so has a table. */
  private static final int MOST_TABLES = 10_000;

  private static final int MOST_NAMES = 1_000_000;

  /** Beyond these, the survey looks at the cells of a type's triples together. */
  private static final int MOST_TRIPLES_APART = 256;

  /** With no more columns and labels than these, even the rare ones cost little to declare. */
  private static final int NARROW = 128;

  /** Accounts of columns repeat from table to table, and must not bury the other remarks. */
  private static final int MOST_DESCRIBED = 100;

  private final Settings settings;
  private final List<String> remarks;
  private final Map<TargetTable, TableDraft> drafts = new LinkedHashMap<>();
  private final Set<InputPart> mixedParts = new HashSet<>();
  private final Set<String> extraLabels = new HashSet<>();

  /** The number of edges of each triple that has no relation yet, and that only rows name. */
  private final Map<TargetTable, Long> unplaced = new LinkedHashMap<>();

  /** The triples that have rows in the draft of their type. */
  private final Set<TargetTable> pooled = new HashSet<>();

  /** The triples that an argument or a schema names, which have relations however few edges. */
  private final Set<TargetTable> named = new HashSet<>();

  private int tables;

  ImportPlan(Settings settings, List<String> remarks) {
    this.settings = settings;
    this.remarks = remarks;
  }

  /** The draft of a table that a file has rows for, perhaps among those of other tables. */
  TableDraft add(TargetTable target, InputPart part, boolean mixed, int rows, SchemaView known) {
    TargetTable place = target;
    if (!target.holdsEdges()) {
      tables += drafts.containsKey(target) ? 0 : 1;
    } else if (!mixed) {
      named.add(target);
    } else if (!named.contains(target) && target.in(known).isEmpty()) {
      unplaced.merge(target, (long) rows, Long::sum);
      if (unplaced.size() > MOST_TRIPLES_APART && !drafts.containsKey(target)) {
        pooled.add(target);
        place = TargetTable.shared(target.name());
      }
    }
    TableDraft draft = drafts.computeIfAbsent(place, TableDraft::new);
    Map<String, ColumnProfile> _ = draft.profiles(part);
    draft.surveyedRows += rows;
    if (mixed) {
      mixedParts.add(part);
    }
    requireFew(tables, MOST_TABLES, "first labels", part);
    requireFew(drafts.size() - tables, MOST_NAMES, "types", part);
    return draft;
  }

  void addLabels(TableDraft draft, Set<String> labels, InputPart part) {
    for (String label : labels) {
      if (!label.equals(draft.target.name()) && !label.equals(NodeTable.UNLABELLED)) {
        draft.labels.add(Identifiers.requireValid(label));
        extraLabels.add(label);
      }
    }
    requireFew(extraLabels.size(), MOST_NAMES, "labels", part);
  }

  /** Whether a node of the import bears a label outside that label's table. */
  boolean isExtraLabel(String label) {
    return extraLabels.contains(label);
  }

  /** Stops a column of free text from being taken for labels or types. */
  private static void requireFew(int count, int most, String what, InputPart part) {
    if (count > most) {
      throw part.headerLine.error(
          "the rows name more than %s %s".formatted(most, what),
          "Check that the :LABEL and :TYPE columns are the right ones");
    }
  }

  TableDraft draft(TargetTable target, InputPart part) {
    TableDraft draft = drafts.get(target);
    if (draft == null && unplaced.containsKey(target)) {
      draft = drafts.get(TargetTable.shared(target.name()));
    }
    if (draft == null) {
      throw part.headerLine.error("the file changed while it was read", "Import it again");
    }
    return draft;
  }

  Collection<TableDraft> drafts() {
    return Collections.unmodifiableCollection(drafts.values());
  }

  /** Gives relations to the triples that the engine would, and leaves the rest to their types. */
  void placeEdges(SchemaView known, @Nullable ReadTx existing) {
    var placement = new RelationPlacement(known);
    named.stream()
        .filter(triple -> triple.in(known).isEmpty())
        .forEach(triple -> placement.add(triple.source(), triple.target()));
    ToLongFunction<String> nodes =
        label -> {
          TableDraft draft = drafts.get(TargetTable.nodes(label));
          long before =
              existing == null ? 0 : known.findTable(label).map(existing::count).orElse(0);
          return before + (draft == null ? 0 : draft.surveyedRows);
        };
    Set<TargetTable> own = new HashSet<>(named);
    unplaced.entrySet().stream()
        .sorted(Map.Entry.<TargetTable, Long>comparingByValue().reversed())
        .forEachOrdered(
            counted -> {
              TargetTable triple = counted.getKey();
              long ends = nodes.applyAsLong(triple.source()) + nodes.applyAsLong(triple.target());
              // The engine moves edges that are shared already, once they are many.
              if (!own.contains(triple)
                  && known.findRelation(triple.source(), triple.name(), triple.target()).isEmpty()
                  && (placement.offer(triple.source(), triple.target(), counted.getValue(), ends)
                      || hasStatedTypes(triple))) {
                own.add(triple);
              }
            });
    pooled.retainAll(own);
    for (TargetTable triple : unplaced.keySet()) {
      if (pooled.contains(triple)) {
        TableDraft draft = drafts.computeIfAbsent(triple, TableDraft::new);
        draft.absorb(requireNonNull(drafts.get(TargetTable.shared(triple.name()))));
      }
    }
    for (TargetTable triple : unplaced.keySet()) {
      TableDraft apart = own.contains(triple) ? null : drafts.remove(triple);
      if (apart != null) {
        drafts.computeIfAbsent(TargetTable.shared(triple.name()), TableDraft::new).absorb(apart);
      }
    }
  }

  /** Only a relation can hold its edges to a type, so that is worth one while they are few. */
  private boolean hasStatedTypes(TargetTable triple) {
    return unplaced.size() <= MOST_TRIPLES_APART
        && (!settings.types().isEmpty() || requireNonNull(drafts.get(triple)).hasTypedHeadings());
  }

  List<Declaration> declarations(SchemaView known, SchemaFile listed) {
    // An edge file may name the property by which it refers to nodes that have no key.
    Set<String> keyed = new LinkedHashSet<>(settings.keys().keySet());
    keyed.removeIf(
        label -> known.findTable(label).filter(table -> table.key().isEmpty()).isPresent());
    requireUsed("--key", keyed, false);
    requireUsed("--ends", settings.ends().keySet(), true);
    if (listed.provenance().isExport()) {
      listed.declarations().forEach(this::noteExported);
    }
    var overrides = new TypeOverrides(settings.types());
    drafts.values().forEach(draft -> draft.bind(known, overrides, mixedParts));
    overrides.requireUsed();
    SharedKeys.reconcile(drafts, known, settings, remarks);
    drafts.values().forEach(draft -> draft.settle(settings, remarks));
    boolean isNarrow = drafts.values().stream().mapToInt(TableDraft::width).sum() <= NARROW;
    return drafts.values().stream()
        .flatMap(draft -> draft.declaration(known, isNarrow).stream())
        .toList();
  }

  private void noteExported(Declaration declaration) {
    if (declaration instanceof Nodes nodes) {
      noteExported(TargetTable.nodes(nodes.label()), nodes.columns());
    } else if (declaration instanceof Edges edges) {
      noteExported(
          TargetTable.edges(edges.source(), edges.type(), edges.target()), edges.columns());
    }
  }

  private void noteExported(TargetTable target, List<Column> columns) {
    TableDraft draft = drafts.get(target);
    if (draft != null) {
      columns.forEach(column -> draft.exportedTypes.put(column.name(), column.type()));
    }
  }

  boolean insistsOnKeyType(String label) {
    TableDraft draft = drafts.get(TargetTable.nodes(label));
    Field key = draft == null ? null : draft.key();
    return key != null && key.insisted;
  }

  void resolve(SchemaView schema) {
    drafts.values().forEach(draft -> draft.table = draft.target.in(schema).orElse(null));
  }

  List<String> describeColumns() {
    return drafts.values().stream()
        .flatMap(TableDraft::describeColumns)
        .distinct()
        .limit(MOST_DESCRIBED)
        .toList();
  }

  List<ImportReport.Table> report() {
    return drafts.values().stream()
        .filter(draft -> draft.table != null || draft.addedRows > 0)
        .map(TableDraft::report)
        .toList();
  }

  private void requireUsed(String option, Set<String> names, boolean ofEdges) {
    for (String name : names) {
      if (drafts.keySet().stream()
          .noneMatch(t -> t.holdsEdges() == ofEdges && t.name().equals(name))) {
        throw new KithException(
            "%s names %s, and no file holds such %s. Check its spelling."
                .formatted(option, name, ofEdges ? "edges" : "nodes"));
      }
    }
  }
}
