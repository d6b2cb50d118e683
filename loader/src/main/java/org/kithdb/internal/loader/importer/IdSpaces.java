package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/**
 * What the ids at the ends of edges refer to. Each of Neo4j's groups is a space, and so are all ids
 * with no group. Files of nodes write here, in turn; files of edges then only read.
 */
final class IdSpaces implements AutoCloseable {
  private static final int AMBIGUOUS = -2;

  private final class Space {
    final List<String> tables = new ArrayList<>();
    final Map<String, Integer> indexes = new HashMap<>();

    /** The index in {@code tables} of each id, if an edge may need to ask. */
    final IdMap owners = maps.create();

    /** For each table whose ids are not its key, the row of each. */
    final Map<String, IdMap> rows = new HashMap<>();
  }

  private final IdMaps maps;
  final IdsByLabel idsByLabel;
  private final Map<String, IdMap> formerBearers = new ConcurrentHashMap<>();
  private final Set<String> importedTables = new HashSet<>();
  private final Map<String, Space> spaces = new HashMap<>();
  private final Set<String> tables = new TreeSet<>();
  private final Set<String> groupsWithOwners = new HashSet<>();
  private final Map<String, Set<List<String>>> knownEnds = new HashMap<>();

  IdSpaces(long memoryLimit) {
    maps = new IdMaps(memoryLimit);
    idsByLabel = new IdsByLabel(maps);
  }

  void prepare(Schema known, List<InputPart> nodeParts, List<InputPart> edgeParts) {
    known.tables().stream().map(NodeTable::name).forEach(tables::add);
    for (Relation relation : known.relations()) {
      knownEnds
          .computeIfAbsent(relation.type(), _ -> new HashSet<>())
          .add(List.of(relation.source().name(), relation.target().name()));
    }
    if (edgeParts.stream().anyMatch(IdSpaces::leavesTablesOpen)) {
      Map<String, String> firstLabels = new HashMap<>();
      for (InputPart part : nodeParts) {
        String group = part.layout().group(Role.ID);
        String label = part.input.name();
        if (label == null || !firstLabels.computeIfAbsent(group, _ -> label).equals(label)) {
          groupsWithOwners.add(group);
        }
      }
    }
  }

  /** The labels by which some files of edges may refer to nodes. */
  Predicate<String> labelsNamedBy(List<InputPart> edgeParts) {
    Set<String> named = new HashSet<>();
    for (InputPart part : edgeParts) {
      HeaderLayout layout = part.layout();
      Input input = part.input;
      if (input.provenance().isExport()) {
        continue;
      }
      if (layout.column(Role.START_LABEL) != HeaderLayout.NONE
          || layout.column(Role.END_LABEL) != HeaderLayout.NONE) {
        return _ -> true;
      }
      Stream.of(
              input.start().table(),
              input.end().table(),
              layout.group(Role.START_ID),
              layout.group(Role.END_ID))
          .filter(Objects::nonNull)
          .forEach(named::add);
      if (leavesTablesOpen(part)) {
        knownEnds.getOrDefault(input.name(), Set.of()).forEach(named::addAll);
      }
    }
    named.remove(NodeTable.UNLABELLED);
    return named::contains;
  }

  private static boolean leavesTablesOpen(InputPart part) {
    return (part.input.start().table() == null
            && part.layout().column(Role.START_LABEL) == HeaderLayout.NONE)
        || (part.input.end().table() == null
            && part.layout().column(Role.END_LABEL) == HeaderLayout.NONE);
  }

  /** Notes that a file has nodes of a table in a group. */
  void addTable(String group, String label) {
    tables.add(label);
    importedTables.add(label);
    Space space = spaces.computeIfAbsent(group, _ -> new Space());
    if (space.indexes.putIfAbsent(label, space.tables.size()) == null) {
      space.tables.add(label);
    }
  }

  boolean needsOwners(String group) {
    return groupsWithOwners.contains(group);
  }

  void addOwner(String group, String label, Object id) {
    Space space = space(group);
    int table = Objects.requireNonNull(space.indexes.get(label));
    int before = space.owners.get(id);
    space.owners.put(id, before == IdMap.ABSENT || before == table ? table : AMBIGUOUS);
  }

  /** The table of the node that a cell refers to. Rejects the row if there is no one such table. */
  String owner(String group, CheckedBatch rows, int row, int column) {
    Space space = space(group);
    Object id = IdMap.idIn(rows.cell(row, column));
    int table = space.owners.get(id);
    if (table >= 0) {
      return space.tables.get(table);
    }
    if (table == AMBIGUOUS) {
      String cause = "nodes of several labels have id " + ValueVector.show(id);
      rows.reject(row, column, cause, "Write --edges TYPE=SOURCE,TARGET,FILE");
    } else {
      rows.reject(row, column, "no node has id " + ValueVector.show(id), RowLoad.DANGLING_REMEDY);
    }
    return "";
  }

  boolean isImported(String label) {
    return importedTables.contains(label);
  }

  boolean isTable(String label) {
    return tables.contains(label);
  }

  /** Whether there are nodes with a label, in its own table or in others. */
  boolean isLabel(String label) {
    return isTable(label) || idsByLabel.areSpread(label);
  }

  /** Whether no node has a label, and it is no misspelling of one that some have. */
  boolean isNewLabel(String label) {
    return !isLabel(label) && tables.stream().noneMatch(other -> isSlip(label, other));
  }

  private static boolean isSlip(String typed, String label) {
    var within = new LevenshteinDistance(typed.length() > 2 ? 1 : 0);
    return within.apply(typed.toLowerCase(Locale.ROOT), label.toLowerCase(Locale.ROOT)) >= 0;
  }

  void requireLabel(String label, Line where) {
    if (!isLabel(label)) {
      throw where.error(
          "these edges have an end in %s, and no nodes have that label"
              .formatted(Line.quote(label)),
          "Add --nodes %s=FILE%s"
              .formatted(label, tables.isEmpty() ? "" : ", or use " + String.join(" or ", tables)));
    }
  }

  /** The tables that an end may lie in, when its file does not name one. */
  List<String> tablesAt(HeaderLayout layout, String group, int end) {
    Space space = spaces.get(group);
    if (!group.isEmpty() && (space != null || isLabel(group))) {
      return space != null ? space.tables : List.of(group);
    }
    Set<List<String>> declared = knownEnds.getOrDefault(layout.part.input.name(), Set.of());
    if (group.isEmpty() && declared.size() == 1 && layout.column(Role.TYPE) == HeaderLayout.NONE) {
      return List.of(declared.iterator().next().get(end));
    }
    if (group.isEmpty() && tables.size() == 1) {
      return List.copyOf(tables);
    }
    // An id might as well belong to a table whose ids this import has not seen.
    if (space == null || importedTables.size() < tables.size()) {
      throw layout.error(
          layout.ends().get(end),
          "cannot tell which nodes this column refers to",
          "Write --edges TYPE=SOURCE,TARGET,FILE");
    }
    return space.tables;
  }

  /** Where to note the rows of nodes whose ids are not their table's key. */
  IdMap rowsToFill(String group, String label) {
    return space(group).rows.computeIfAbsent(label, _ -> maps.create());
  }

  /** The rows of a table's nodes by id, or null if edges refer to them by their key. */
  @Nullable IdMap rows(String group, String label) {
    Space space = spaces.get(group);
    if (space != null && space.indexes.containsKey(label)) {
      return space.rows.get(label);
    }
    List<Space> holders =
        spaces.values().stream().filter(s -> s.indexes.containsKey(label)).toList();
    return holders.size() == 1 ? holders.getFirst().rows.get(label) : null;
  }

  /**
   * The rows of an export's nodes that have lost their table's label, which its key cannot find.
   */
  IdMap formerBearers(String table) {
    return formerBearers.computeIfAbsent(table, _ -> maps.create());
  }

  /** A map for other values, which is freed with the ids. */
  IdMap newMap() {
    return maps.create();
  }

  @Override
  public void close() {
    maps.close();
  }

  private Space space(String group) {
    return Objects.requireNonNull(spaces.get(group));
  }
}
