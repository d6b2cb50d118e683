package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.schema.NodeTable;

/**
 * Finds the nodes that edges refer to by a label, when some of them lie outside that label's table,
 * as a {@code Sequel;Movie} does. The survey of nodes notes their tables, and the load their rows.
 */
final class IdsByLabel {
  private static final int AMBIGUOUS = -2;

  /**
   * A node's id under one of its labels.
   *
   * @param isKey whether no later node may have it too
   */
  record Claim(String label, Object id, String table, boolean isKey) {}

  private final class ById {
    /** The index in {@link #tables} for each id. */
    final IdMap owners = maps.create();

    final IdMap rows = maps.create();
    boolean isSpread;
  }

  private final IdMaps maps;
  private final Map<String, ById> labels = new HashMap<>();
  private final List<String> tables = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();

  /** The name of each label's key, as far as it is known before the import. */
  private final Map<String, String> keys = new HashMap<>();

  private @Nullable KeylessNodes keyless;
  private Predicate<String> isWanted = _ -> false;
  private boolean areNeeded;

  /** Asked during the survey alone, since nothing writes to it then. */
  private @Nullable GraphReader existing;

  IdsByLabel(IdMaps maps) {
    this.maps = maps;
  }

  void prepare(
      @Nullable GraphReader existing,
      @Nullable KeylessNodes keyless,
      List<InputPart> nodeParts,
      Predicate<String> isNamed) {
    this.existing = existing;
    this.keyless = keyless;
    Set<String> extra = new HashSet<>();
    if (existing != null) {
      SchemaView schema = existing.schema();
      schema
          .tables()
          .forEach(table -> table.key().ifPresent(key -> keys.put(table.name(), key.name())));
      schema
          .labelNames()
          .filter(isNamed)
          .filter(
              label ->
                  schema.labelled(label).stream().anyMatch(it -> !it.table().name().equals(label)))
          .forEach(extra::add);
      if (keyless != null) {
        // No key table can find these, so they are looked up as if they lay elsewhere.
        keys.putAll(keyless.properties());
        keyless.properties().keySet().stream().filter(isNamed).forEach(extra::add);
      }
      extra.forEach(label -> label(label).isSpread = true);
    }
    boolean hasColumns =
        nodeParts.stream().anyMatch(part -> part.layout().column(Role.LABEL) != HeaderLayout.NONE);
    for (InputPart part : nodeParts) {
      keys.putAll(part.settings.keys());
      part.input.labels().stream()
          .filter(label -> !label.equals(part.input.name()))
          .filter(isNamed)
          .forEach(extra::add);
    }
    isWanted = hasColumns ? isNamed : extra::contains;
    areNeeded = hasColumns || !extra.isEmpty();
  }

  boolean areNeeded() {
    return areNeeded;
  }

  /** What must be noted of a node, whose id is in {@code idColumn} unless a label's key is not. */
  List<Claim> claims(CheckedBatch rows, int row, String table, int idColumn) {
    Set<String> borne = new LinkedHashSet<>(rows.labels(row));
    if (!borne.remove(NodeTable.UNLABELLED)) {
      borne.add(table);
    }
    List<Claim> claims = new ArrayList<>();
    for (String label : borne) {
      String key = keys.get(label);
      int column = key == null || label.equals(table) ? idColumn : rows.layout.find(key);
      if (isWanted.test(label) && column != HeaderLayout.NONE && !rows.cell(row, column).isNull()) {
        claims.add(
            new Claim(
                label, IdMap.idIn(rows.cell(row, column)), table, rows.layout.isValue(column)));
      }
    }
    return claims;
  }

  synchronized void add(Claim claim) {
    ById label = label(claim.label());
    boolean isOwn = claim.table().equals(claim.label());
    label.isSpread |= !isOwn;
    int table = index(claim.table());
    int before = label.owners.get(claim.id());
    int own = indexes.getOrDefault(claim.label(), Integer.MIN_VALUE);
    // Of two with one key the later is rejected. Among other ids, the label's own table goes first.
    if (before == IdMap.ABSENT || (isOwn && !claim.isKey())) {
      label.owners.put(claim.id(), table);
    } else if (before != table && before != own && !isOwn) {
      label.owners.put(claim.id(), AMBIGUOUS);
    }
  }

  synchronized void endSurvey() {
    existing = null;
  }

  /** Whether any node bears a label outside its table. Valid once all nodes are surveyed. */
  boolean areSpread(String name) {
    ById label = labels.get(name);
    return label != null && label.isSpread;
  }

  /** The table of the node that a cell refers to. Rejects the row if there is no one such node. */
  synchronized String table(String name, CheckedBatch rows, int row, int column) {
    ById label = label(name);
    Object id = IdMap.idIn(rows.cell(row, column));
    findExisting(
            name,
            id,
            cause ->
                rows.reject(row, column, cause, "Name a property that tells them apart with --key"))
        .ifPresent(
            node -> {
              label.owners.put(id, index(node.table().name()));
              label.rows.put(id, node.row());
            });
    int table = label.owners.get(id);
    if (table == AMBIGUOUS) {
      String cause =
          "several nodes with the label %s have id %s".formatted(name, ValueVector.show(id));
      rows.reject(row, column, cause, "Refer to them by a label that tells them apart");
    } else if (table == IdMap.ABSENT) {
      String cause =
          "no %s has %s %s".formatted(name, keys.getOrDefault(name, "id"), ValueVector.show(id));
      rows.reject(row, column, cause, RowLoad.DANGLING_REMEDY);
    }
    return table < 0 ? name : tables.get(table);
  }

  /** Notes the row that a node has been given. */
  synchronized void place(Claim claim, int row) {
    ById label = label(claim.label());
    if (label.isSpread
        && label.owners.get(claim.id()) == index(claim.table())
        && label.rows.get(claim.id()) == IdMap.ABSENT) {
      label.rows.put(claim.id(), row);
    }
  }

  /** The row of a node in the table that {@link #table} gives, or {@link IdMap#ABSENT}. */
  synchronized int row(String label, Object id) {
    return label(label).rows.get(id);
  }

  private Optional<Node> findExisting(String label, Object id, Consumer<String> ifAmbiguous) {
    GraphReader graph = existing;
    String property = keyless == null ? null : keyless.properties().get(label);
    if (graph != null && keyless != null && property != null) {
      return keyless.find(label, property, id, ifAmbiguous);
    }
    if (graph == null
        || graph.schema().labelled(label).stream()
            .allMatch(it -> it.table().key(Long.MAX_VALUE) == null)) {
      return Optional.empty();
    }
    return graph.findNode(label, id).or(() -> graph.findNode(label, id.toString()));
  }

  private ById label(String name) {
    return labels.computeIfAbsent(name, _ -> new ById());
  }

  private int index(String table) {
    if (indexes.putIfAbsent(table, tables.size()) == null) {
      tables.add(table);
    }
    return requireNonNull(indexes.get(table));
  }
}
