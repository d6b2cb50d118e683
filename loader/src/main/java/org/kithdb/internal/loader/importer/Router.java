package org.kithdb.internal.loader.importer;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.internal.loader.schema.Provenance;

/** Says which table each row of a file belongs in. */
final class Router {
  /** Reads a name from a row, or rejects the row and gives the empty string. */
  private interface Naming {
    String of(CheckedBatch rows, int row);
  }

  private record Fixed(String name) implements Naming {
    @Override
    public String of(CheckedBatch rows, int row) {
      return name;
    }
  }

  private final HeaderLayout layout;
  private final IdSpaces ids;
  private final Naming source;
  private final Naming name;
  private final Naming target;

  /** For each end whose nodes may lie outside their label's table, that label. */
  private final @Nullable Naming[] endLabels = new Naming[2];

  Router(HeaderLayout layout, IdSpaces ids) {
    this.layout = layout;
    this.ids = ids;
    Input input = layout.part.input;
    if (input.holdsEdges()) {
      name = type(input.name());
      source = end(input.start().table(), Role.START_LABEL, Role.START_ID, 0);
      target = end(input.end().table(), Role.END_LABEL, Role.END_ID, 1);
    } else {
      name = label(input.name());
      source = new Fixed("");
      target = source;
    }
  }

  /** The table of all rows, if that can be told without reading them. */
  @Nullable TargetTable only() {
    return source instanceof Fixed(String from)
            && name instanceof Fixed(String type)
            && target instanceof Fixed(String to)
        ? table(from, type, to)
        : null;
  }

  /** The sound rows of each table, in order. */
  Map<TargetTable, int[]> split(CheckedBatch rows) {
    TargetTable only = only();
    if (only != null) {
      int[] sound = new int[rows.countSound()];
      for (int row = 0, i = 0; i < sound.length; row++) {
        if (!rows.isRejected(row)) {
          sound[i++] = row;
        }
      }
      return Map.of(only, sound);
    }
    Map<TargetTable, IntStream.Builder> groups = new LinkedHashMap<>();
    for (int row = 0; row < rows.batch.size(); row++) {
      var table = table(source.of(rows, row), name.of(rows, row), target.of(rows, row));
      if (!rows.isRejected(row)) {
        groups.computeIfAbsent(table, _ -> IntStream.builder()).add(row);
      }
    }
    Map<TargetTable, int[]> split = new LinkedHashMap<>();
    groups.forEach((table, group) -> split.put(table, group.build().toArray()));
    return split;
  }

  /** The label by which a row refers to one of its ends, if that may be no name of its table. */
  @Nullable String labelAt(int end, CheckedBatch rows, int row) {
    Naming label = endLabels[end];
    return label == null ? null : label.of(rows, row);
  }

  private TargetTable table(String from, String type, String to) {
    return layout.part.input.holdsEdges()
        ? TargetTable.edges(from, type, to)
        : TargetTable.nodes(type);
  }

  private Naming label(@Nullable String given) {
    if (given != null) {
      return new Fixed(given);
    }
    int column = layout.column(Role.LABEL);
    int id = layout.column(Role.ID);
    String implied =
        id == HeaderLayout.NONE
            ? ""
            : layout.headings.get(id).options().getOrDefault("label", layout.group(Role.ID));
    if (column == HeaderLayout.NONE && !implied.isEmpty()) {
      return new Fixed(implied);
    }
    if (column == HeaderLayout.NONE) {
      throw layout.part.headerLine.error(
          "these nodes have no label", "Write --nodes LABEL=FILE, or add a :LABEL column");
    }
    return (rows, row) -> {
      List<String> labels = rows.labels(row);
      if (labels.isEmpty()) {
        rows.reject(row, column, "this node has no label", "Give it one, or write LABEL=FILE");
      }
      return labels.isEmpty() ? "" : labels.getFirst();
    };
  }

  private Naming type(@Nullable String given) {
    int column = layout.column(Role.TYPE);
    if (column != HeaderLayout.NONE) {
      return cellOr(given, column, "type");
    }
    if (given == null) {
      throw layout.part.headerLine.error(
          "these edges have no type",
          "Write --edges TYPE=SOURCE,TARGET,FILE, or add a :TYPE column");
    }
    return new Fixed(given);
  }

  private Naming end(@Nullable String given, Role labelRole, Role idRole, int end) {
    if (given != null) {
      ids.requireLabel(given, layout.part.headerLine);
    }
    int labelColumn = layout.column(labelRole);
    if (labelColumn != HeaderLayout.NONE) {
      return bearerOf(endLabel(given, labelColumn), end);
    }
    if (given != null) {
      return bearerOf(new Fixed(given), end);
    }
    String group = layout.group(idRole);
    List<String> tables = ids.tablesAt(layout, group, end);
    if (tables.size() == 1) {
      return bearerOf(new Fixed(tables.getFirst()), end);
    }
    int column = layout.ends().get(end);
    return (rows, row) -> ids.owner(group, rows, row, column);
  }

  private Naming endLabel(@Nullable String given, int column) {
    Provenance provenance = layout.part.input.provenance();
    Naming written =
        provenance.isExport()
            ? (rows, row) -> provenance.label(rows.cell(row, column).text())
            : cellOr(given, column, "label at this end");
    return (rows, row) -> {
      String label = written.of(rows, row);
      if (!ids.isLabel(label)) {
        rows.reject(row, column, "no nodes have the label " + Line.quote(label), "Add them");
      }
      return label;
    };
  }

  /** The table of the node that has a label and the id at one end. */
  private Naming bearerOf(Naming label, int end) {
    if (layout.part.input.provenance().isExport()
        || (label instanceof Fixed(String only) && !ids.idsByLabel.areSpread(only))) {
      return label;
    }
    endLabels[end] = label;
    int column = layout.ends().get(end);
    return (rows, row) -> {
      String named = label.of(rows, row);
      return ids.idsByLabel.areSpread(named)
          ? ids.idsByLabel.table(named, rows, row, column)
          : named;
    };
  }

  private static Naming cellOr(@Nullable String given, int column, String what) {
    return (rows, row) -> {
      String text = rows.cell(row, column).text();
      if (text.isEmpty() && given == null) {
        rows.reject(row, column, "this edge has no " + what, "Fill in the cell");
      }
      return text.isEmpty() && given != null ? given : text;
    };
  }
}
