package org.kithdb.internal.loader.importer;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kithdb.ReadTx;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.DelimitedFile.Row;
import org.kithdb.internal.loader.bulk.Line;
import org.kithdb.internal.loader.importer.Heading.Role;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/**
 * Settles what a file of edges leaves open until the nodes are known: whether its first line is a
 * header, and whether its first two columns are the ends.
 */
final class EndsCheck {
  private static final int SAMPLE_ROWS = 100;

  private final Destination graph;
  private final IdSpaces ids;

  /** The supposed headers that are edges. Later parts of an input have borrowed them. */
  private final Set<Line> firstEdges = new HashSet<>();

  EndsCheck(Destination graph, IdSpaces ids) {
    this.graph = graph;
    this.ids = ids;
  }

  void settle(InputPart part) {
    HeaderLayout layout = part.layout();
    if (layout.isEmpty()
        || layout.edgeEnds().areNamed()
        || layout.column(Role.START_LABEL) != HeaderLayout.NONE
        || layout.column(Role.END_LABEL) != HeaderLayout.NONE) {
      return;
    }
    if (!part.isJson() && (firstEdges.contains(part.headerLine) || startsWithEdge(layout))) {
      firstEdges.add(part.headerLine);
      part.dropHeader();
    } else if (!layout.edgeEnds().rivals().isEmpty()) {
      checkRivals(layout);
    }
  }

  private boolean startsWithEdge(HeaderLayout layout) {
    int nodes = layout.isVouchedFor() ? 0 : countNodes(layout, layout.header, layout.ends());
    if (nodes == 0) {
      return false;
    }
    if (nodes == 2 && layout.header.size() == 2 && new Router(layout, ids).only() != null) {
      return true;
    }
    throw layout.part.headerLine.error(
        "expected a header, but this line names a node, as an edge would",
        "Name the columns in a first line or, if this is one, say so with "
            + option(layout, layout.ends()));
  }

  private void checkRivals(HeaderLayout layout) {
    InputPart part = layout.part;
    List<Integer> rivals = layout.edgeEnds().rivals();
    boolean rivalsFit;
    if (part.isJson()) {
      rivalsFit = ColumnNames.suggestsEdgeId(layout.header.getFirst(), part.input.name());
    } else {
      List<Row> sample = new DelimitedFile(part.file, part.format()).preview(SAMPLE_ROWS);
      long edges = countEdges(layout, sample, rivals);
      rivalsFit = edges > 0 && edges >= countEdges(layout, sample, layout.ends());
    }
    if (rivalsFit) {
      throw part.headerLine.error(
          "cannot tell which columns are the ends of the edges",
          "Say which with %s or %s"
              .formatted(option(layout, rivals), option(layout, layout.ends())));
    }
  }

  private long countEdges(HeaderLayout layout, List<Row> rows, List<Integer> ends) {
    return rows.stream().filter(row -> countNodes(layout, row.cells(), ends) == 2).count();
  }

  private int countNodes(HeaderLayout layout, List<String> cells, List<Integer> ends) {
    int nodes = 0;
    for (int end = 0; end < 2; end++) {
      Input input = layout.part.input;
      String given = (end == 0 ? input.start() : input.end()).table();
      List<String> tables = given != null ? List.of(given) : ids.tablesAt(layout, "", end);
      int column = ends.get(end);
      if (column < cells.size() && tables.stream().anyMatch(t -> holds(t, cells.get(column)))) {
        nodes++;
      }
    }
    return nodes;
  }

  private boolean holds(String label, String id) {
    long number = Numbers.plain(id);
    if (ids.idsByLabel.areSpread(label)
        && ids.idsByLabel.row(label, number == Numbers.NONE ? id : (Object) number)
            != IdMap.ABSENT) {
      return true;
    }
    if (!ids.isTable(label)) {
      return false;
    }
    IdMap byId = ids.rows("", label);
    if (byId != null) {
      return byId.get(number == Numbers.NONE ? id : (Object) number) != IdMap.ABSENT;
    }
    NodeTable table = graph.schema().table(label);
    return switch (table.key().map(Property::type).orElse(Type.ANY)) {
      case LONG -> number != Numbers.NONE && graph.reader().find(table, number) != ReadTx.NONE;
      case STRING -> graph.reader().find(table, id) != ReadTx.NONE;
      default -> false;
    };
  }

  private static String option(HeaderLayout layout, List<Integer> ends) {
    String source = layout.header.get(ends.getFirst());
    String target = layout.header.get(ends.getLast());
    String type = layout.part.input.name();
    return type == null
        ? "the names %s and %s"
            .formatted(Line.quote(source + ":START_ID"), Line.quote(target + ":END_ID"))
        : "--ends " + Line.quote("%s=%s,%s".formatted(type, source, target));
  }
}
