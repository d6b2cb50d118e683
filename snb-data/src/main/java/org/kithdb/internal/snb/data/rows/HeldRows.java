package org.kithdb.internal.snb.data.rows;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.DelimitedFile;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.loader.bulk.Origin;
import org.kithdb.internal.loader.bulk.RowBatch;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Label;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;

/**
 * Rows parsed ahead of a transaction, so that the one writer does not wait for files. A row that
 * the graph refuses is a {@link KithException} that names its file and line.
 */
public final class HeldRows {
  private final List<Field> fields;
  private final Origin origin;
  private final int size;

  /** By column, the numbers and keys. */
  private final long[][] numbers;

  /** By column, the strings and lists. */
  private final @Nullable Object[][] objects;

  private final BitSet[] emptyLinks;

  private HeldRows(List<Field> fields, RowBatch batch) {
    this.fields = fields;
    this.origin = batch.origin();
    this.size = batch.size();
    this.numbers = new long[fields.size()][size];
    this.objects = new Object[fields.size()][size];
    this.emptyLinks = Stream.generate(BitSet::new).limit(fields.size()).toArray(BitSet[]::new);
  }

  /** Parses files on all cores, and gives their rows in order. */
  public static List<HeldRows> read(
      List<Path> files, Format format, List<Field> fields, Workers workers) {
    List<HeldRows> held = new ArrayList<>();
    List<String> header = fields.stream().map(Field::header).toList();
    DelimitedFile.Sink sink =
        batch -> {
          var rows = new HeldRows(fields, batch);
          held.add(rows);
          return () -> rows.parse(batch);
        };
    files.forEach(
        file -> new DelimitedFile(file, format).read(header, sink, workers, Progress.NONE));
    return held;
  }

  /** The number of rows. */
  public int size() {
    return size;
  }

  /** The node that a cell refers to, or {@link ReadTx#NONE}. */
  public int find(ReadTx tx, int row, Field.End end) {
    return end.kind().find(tx, key(row, end));
  }

  /** The key of a row's own node. */
  public long key(int row, NodeKind kind) {
    return numbers[keyColumn(kind)][row];
  }

  /** The key in a cell. */
  public long key(int row, Field.End end) {
    return numbers[end.column()][row];
  }

  /** The key that a row's link leads to, or null if its cell is empty. */
  public @Nullable Long key(int row, Field.Link link) {
    int column = fields.indexOf(link);
    return emptyLinks[column].get(row) ? null : numbers[column][row];
  }

  /** The columns that are links. */
  public List<Field.Link> links() {
    return fields.stream()
        .filter(Field.Link.class::isInstance)
        .map(Field.Link.class::cast)
        .toList();
  }

  /** A new map of the properties for which a row has values. */
  public Map<String, Object> properties(int row) {
    Map<String, Object> properties = new HashMap<>();
    for (int column = 0; column < fields.size(); column++) {
      if (fields.get(column) instanceof Field.Value(_, Property property)) {
        Object value =
            switch (property.type()) {
              case INT, LONG -> numbers[column][row];
              case DATE -> LocalDate.ofEpochDay(numbers[column][row]);
              case DATETIME -> Instant.ofEpochMilli(numbers[column][row]);
              default -> objects[column][row];
            };
        if (value != null) {
          properties.put(property.name(), value);
        }
      }
    }
    return properties;
  }

  /** Adds each row's node, with its properties but not yet its links, and returns the nodes. */
  public int[] addNodes(WriteTx tx, NodeKind kind) {
    int keyColumn = keyColumn(kind);
    Label label = kind.label();
    int[] nodes = new int[size];
    for (int row = 0; row < size; row++) {
      long id = numbers[keyColumn][row];
      if (tx.find(kind.table(), id) != ReadTx.NONE) {
        String cause = "a %s already has id %s".formatted(kind.table().name(), id);
        throw origin.error(row, keyColumn, cause, "Check that these rows were not added before");
      }
      nodes[row] = tx.addNode(kind.table(), id);
      if (label != null) {
        tx.setLabel(label, nodes[row], true);
      }
      setProperties(tx, row, nodes[row], keyColumn);
    }
    return nodes;
  }

  /** Adds the links of the nodes that {@link #addNodes} returned. */
  public void addLinks(WriteTx tx, int[] nodes) {
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < fields.size(); column++) {
        if (fields.get(column) instanceof Field.Link link && !emptyLinks[column].get(row)) {
          addEdge(tx, row, link.relation(), nodes[row], require(tx, row, column, link.target()));
        }
      }
    }
  }

  /** Checks that each of the nodes that {@link #addNodes} returned has a single-valued edge. */
  public void requireLinks(ReadTx tx, int[] nodes, Relation relation, String remedy) {
    for (int row = 0; row < size; row++) {
      if (tx.target(relation, nodes[row]) == ReadTx.NONE) {
        throw origin.line(row).error("this node has no " + relation.type() + " edge", remedy);
      }
    }
  }

  /** Adds each row's edge. */
  public void addEdges(WriteTx tx, Relation relation, Field.End source, Field.End target) {
    for (int row = 0; row < size; row++) {
      int from = require(tx, row, source.column(), source.kind());
      int to = require(tx, row, target.column(), target.kind());
      setProperties(tx, row, addEdge(tx, row, relation, from, to), source.column());
    }
  }

  private int keyColumn(NodeKind kind) {
    Property key = kind.table().key().orElseThrow();
    return fields.indexOf(new Field.Value(key.name(), key));
  }

  private int addEdge(WriteTx tx, int row, Relation relation, int source, int target) {
    try {
      return tx.addEdge(relation, source, target);
    } catch (ConstraintException e) {
      throw new KithException(origin.line(row) + ": " + e.getMessage(), e);
    }
  }

  private int require(ReadTx tx, int row, int column, NodeKind kind) {
    int node = kind.find(tx, numbers[column][row]);
    if (node == ReadTx.NONE) {
      throw origin.error(row, column, kind.missing(numbers[column][row]), NodeKind.MISSING_REMEDY);
    }
    return node;
  }

  private void setProperties(WriteTx tx, int row, int entity, int keyColumn) {
    for (int column = 0; column < fields.size(); column++) {
      if (column != keyColumn && fields.get(column) instanceof Field.Value(_, Property property)) {
        switch (property.type()) {
          case INT, DATE -> tx.setInt(property, entity, (int) numbers[column][row]);
          case LONG, DATETIME -> tx.setLong(property, entity, numbers[column][row]);
          default -> {
            if (objects[column][row] != null) {
              tx.set(property, entity, objects[column][row]);
            }
          }
        }
      }
    }
  }

  private void parse(RowBatch batch) {
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < fields.size(); column++) {
        parseCell(batch, row, column);
      }
    }
  }

  private void parseCell(RowBatch batch, int row, int column) {
    switch (fields.get(column)) {
      case Field.Unused _ -> {}
      case Field.Value value -> parseValue(value.property(), batch, row, column);
      case Field.Link link when !link.required() && batch.isEmpty(row, column) ->
          emptyLinks[column].set(row);
      case Field.Link _, Field.End _ -> numbers[column][row] = batch.integer(row, column);
      case Field.Choice choice -> throw new IllegalArgumentException("Cannot hold " + choice);
    }
  }

  private void parseValue(Property property, RowBatch batch, int row, int column) {
    switch (property.type()) {
      case INT -> numbers[column][row] = batch.smallInteger(row, column);
      case LONG -> numbers[column][row] = batch.integer(row, column);
      case DATE -> numbers[column][row] = Cells.date(batch, row, column);
      case DATETIME -> numbers[column][row] = Cells.time(batch, row, column);
      case LIST -> objects[column][row] = Cells.items(batch.text(row, column));
      case STRING ->
          objects[column][row] = batch.isEmpty(row, column) ? null : batch.text(row, column);
      case BOOLEAN, DOUBLE, ANY ->
          throw new IllegalArgumentException("Cannot read a " + property.type() + " column.");
    }
  }
}
