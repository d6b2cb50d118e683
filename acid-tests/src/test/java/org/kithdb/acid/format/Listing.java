package org.kithdb.acid.format;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Direction;
import org.kithdb.EdgeCursor;
import org.kithdb.Entity;
import org.kithdb.Node;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.tx.ReadTransaction;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.Point;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Rule;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

/**
 * All that a database holds, as lines of text: declarations, rows, values and lists. Fixtures keep
 * this text for ever, so it relies on no record's {@code toString}.
 */
final class Listing {
  /** Stands for the table of nodes with no label, and marks a node that has lost its table's. */
  static final String UNLABELLED = "_";

  private final ReadTx tx;
  private final List<String> lines = new ArrayList<>();

  private Listing(ReadTx tx) {
    this.tx = tx;
  }

  static List<String> of(ReadTx tx) {
    var listing = new Listing(tx);
    listing.lines.add("commit " + tx.commitNumber());
    tx.schema().declarations().forEach(declaration -> listing.lines.add(describe(declaration)));
    tx.schema().tables().forEach(listing::addNodes);
    tx.schema().relations().forEach(listing::addEdges);
    for (Declaration declaration : tx.schema().declarations()) {
      if (declaration instanceof DerivedList list) {
        listing.addDerived(list);
      }
    }
    return listing.lines;
  }

  private void addNodes(NodeTable table) {
    addRows(
        table,
        row ->
            table.labels().stream()
                .filter(label -> tx.hasLabel(label, row))
                .map(label -> " :" + label.name())
                .collect(joining("", "", hasLostItsLabel(table, row) ? " :" + UNLABELLED : "")));
  }

  private boolean hasLostItsLabel(NodeTable table, int row) {
    return !((StoredNodes) table).bearsOwnLabel(row, ((ReadTransaction) tx).version);
  }

  /** The id of every node, each followed by those of its outgoing edges. */
  static List<Long> ids(ReadTx tx) {
    return tx.schema().tables().stream()
        .flatMap(table -> rows(tx, table).mapToObj(row -> node(tx, table, row)))
        .flatMap(node -> Stream.<Entity>concat(Stream.of(node), node.edges(Direction.OUT).stream()))
        .map(Entity::id)
        .distinct()
        .toList();
  }

  static Node node(ReadTx tx, NodeTable table, int row) {
    return tx.node(GraphReader.of(tx).publicId(Ids.of(table.id(), row))).orElseThrow();
  }

  private static String name(Table table) {
    return table instanceof Relation edges
        ? String.join("-", name(edges.source()), edges.type(), name(edges.target()))
        : label(table.name());
  }

  private static String label(String name) {
    return name.equals(NodeTable.UNLABELLED) ? UNLABELLED : name;
  }

  private void addEdges(Relation relation) {
    addRows(relation, row -> " " + tx.source(relation, row) + ">" + tx.target(relation, row));
    Function<EdgeCursor, String> entry = at -> at.neighbour() + "/" + at.edge();
    addLists("out", relation.out(), tx.rowLimit(relation.source()), entry);
    addLists("in", relation.in(), tx.rowLimit(relation.target()), entry);
  }

  private void addRows(Table table, IntFunction<String> heading) {
    lines.add(words("table", table.id(), name(table), tx.count(table), "of", tx.rowLimit(table)));
    for (int row : rows(tx, table).toArray()) {
      var line = new StringBuilder("  " + row + heading.apply(row));
      for (Property property : table.properties()) {
        if (!tx.isNull(property, row)) {
          line.append(' ').append(property.name()).append('=').append(value(tx.get(property, row)));
        }
      }
      lines.add(line.toString());
    }
  }

  static IntStream rows(ReadTx tx, Table table) {
    return IntStream.range(0, tx.rowLimit(table)).filter(row -> tx.exists(table, row));
  }

  private void addDerived(DerivedList list) {
    lines.add("derived " + list.name());
    Adjacency lists = tx.schema().list(list.name());
    addLists(
        "of",
        lists,
        list.owner() == null ? 1 : tx.rowLimit(tableOf(list.owner(), list.pattern())),
        at -> {
          var entry = new StringJoiner("/").add(at.key() + "/" + at.neighbour());
          for (String name : list.inline()) {
            int field = lists.field(name);
            entry.add(
                "" + (isLong(name, list.pattern()) ? at.longField(field) : at.intField(field)));
          }
          return entry.toString();
        });
  }

  private boolean isLong(String field, Pattern pattern) {
    String[] parts = field.split("\\.", 2);
    return parts.length == 2
        && List.of(Type.LONG, Type.DATETIME)
            .contains(tableOf(parts[0], pattern).property(parts[1]).type());
  }

  private NodeTable tableOf(String variable, Pattern pattern) {
    return pattern.variables().stream()
        .filter(node -> node.name().equals(variable))
        .map(node -> tx.schema().table(node.label()))
        .findFirst()
        .orElseThrow();
  }

  private void addLists(
      String heading, Adjacency lists, int owners, Function<EdgeCursor, String> entry) {
    EdgeCursor cursor = tx.cursor(lists);
    for (int owner = 0; owner < owners; owner++) {
      var entries = new StringJoiner(" ");
      for (cursor.seek(owner); cursor.next(); ) {
        entries.add(entry.apply(cursor));
      }
      if (entries.length() > 0) {
        lines.add("  %s %s (%s): %s".formatted(heading, owner, tx.degree(lists, owner), entries));
      }
    }
  }

  static String value(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case Boolean _, Integer _, Double _ -> value.toString();
      case Long number -> number + "L";
      case String text -> '"' + text + '"';
      case List<?> list -> each(list, Listing::value);
      case LocalDate _, LocalTime _, OffsetTime _, LocalDateTime _, Instant _ -> value.toString();
      case byte[] bytes -> "bytes" + Arrays.toString(bytes);
      case float[] vector -> "vector" + Arrays.toString(vector);
      case Point at -> "point(" + words(at.crs().srid(), at.x(), at.y(), at.z()) + ")";
      case ZonedDateTime time -> "zoned(" + time + ")";
      case CalendarDuration span ->
          "duration(" + words(span.months(), span.days(), span.seconds(), span.nanos()) + ")";
      default -> throw new IllegalArgumentException("No property holds a " + value.getClass());
    };
  }

  private static String describe(Declaration declaration) {
    return switch (declaration) {
      case Nodes it ->
          words(
              "nodes",
              label(it.label()),
              column(it.key()),
              each(it.columns(), Listing::column),
              it.labels());
      case Edges it ->
          words(
              "edges",
              label(it.source()),
              it.type(),
              label(it.target()),
              it.shape(),
              each(it.columns(), Listing::column));
      case Index it -> words("index", it.label(), it.property(), it.name());
      case Unique it -> words("unique", it.label(), it.property(), it.name());
      case Alteration it -> words("alter", it.toString());
      case Rule rule -> rule.toString();
      case SearchIndex index -> index.toString();
      case Drop it -> words("drop", it.name());
      case DerivedRoot it -> words("root", it.label(), it.property(), it.parentType());
      case DerivedList it ->
          words(
              "list",
              it.name(),
              pattern(it.pattern()),
              it.neighbour(),
              it.owner(),
              it.order(),
              it.inline());
      case DerivedCount it ->
          words(
              "count",
              it.property(),
              each(
                  it.terms(),
                  term -> words(pattern(term.pattern()), term.variable(), term.weight())));
    };
  }

  private static String column(@Nullable Column column) {
    return column == null
        ? "keyless"
        : column.name() + ":" + column.type() + (column.dictionary() ? ":dictionary" : "");
  }

  private static String pattern(Pattern pattern) {
    return words(
        each(pattern.variables(), node -> node.name() + ":" + node.label()),
        each(pattern.steps(), it -> words(it.name() + ":" + it.type(), it.source(), it.target())),
        each(pattern.conditions(), Listing::condition));
  }

  private static String condition(Pattern.Condition condition) {
    return switch (condition) {
      case Pattern.HasLabel it -> words("label", it.variable(), it.label(), it.present());
      case Pattern.Different it -> words("different", it.left(), it.right());
      case Pattern.Between it -> words("between", it.field(), it.min(), it.max());
    };
  }

  private static <T> String each(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(joining(", ", "[", "]"));
  }

  private static String words(@Nullable Object... words) {
    return Arrays.stream(words).map(String::valueOf).collect(joining(" "));
  }
}
