package org.kithdb.internal.bench.bi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.kithdb.WriteTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.bi.BiStatements;
import org.kithdb.internal.snb.data.BiTable;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.HeldRows;
import org.kithdb.internal.snb.data.rows.NodeKind;
import org.kithdb.query.Changes;
import org.kithdb.schema.Relation;

/** Runs a statement for each kind of node or edge, with many rows as its parameter. */
final class CypherBatchWriter implements BatchWriter {
  private final WriteTx tx;

  CypherBatchWriter(WriteTx tx) {
    this.tx = tx;
  }

  @Override
  public int[] addNodes(NodeKind kind, HeldRows rows) {
    run(BiStatements.insert(kind.name()), each(rows, rows::properties));
    return IntStream.range(0, rows.size())
        .map(row -> tx.find(kind.table(), rows.key(row, kind)))
        .toArray();
  }

  @Override
  public void addLinks(NodeKind kind, HeldRows rows, int[] nodes) {
    for (Field.Link link : rows.links()) {
      List<Map<String, Object>> edges = new ArrayList<>();
      for (int row = 0; row < rows.size(); row++) {
        Long target = rows.key(row, link);
        if (target != null) {
          edges.add(Map.of("source", rows.key(row, kind), "target", target));
        }
      }
      create(name(kind, link.relation(), link.target()), edges);
    }
  }

  @Override
  public void addEdges(BiTable.OfEdges table, HeldRows rows) {
    create(name(table), edges(table, rows));
  }

  @Override
  public void deleteNodes(NodeKind kind, Field.End id, HeldRows rows) {
    run(BiStatements.delete(kind.name()), each(rows, row -> Map.of("id", rows.key(row, id))));
  }

  @Override
  public void deleteEdges(BiTable.OfEdges table, HeldRows rows) {
    run(BiStatements.delete(name(table)), edges(table, rows));
  }

  /** A {@code MATCH} passes over a row whose node is missing, so the edges are counted. */
  private void create(String name, List<Map<String, Object>> edges) {
    if (run(BiStatements.insert(name), edges).edgesCreated() != edges.size()) {
      throw new KithException("A row of %s refers to a node that is missing.".formatted(name));
    }
  }

  private Changes run(String statement, List<Map<String, Object>> rows) {
    return tx.query(statement, Map.of("rows", rows)).changes();
  }

  private static List<Map<String, Object>> edges(BiTable.OfEdges table, HeldRows rows) {
    return each(
        rows,
        row -> {
          Map<String, Object> edge = rows.properties(row);
          edge.put("source", rows.key(row, table.source()));
          edge.put("target", rows.key(row, table.target()));
          return edge;
        });
  }

  private static List<Map<String, Object>> each(
      HeldRows rows, IntFunction<Map<String, Object>> parameter) {
    return IntStream.range(0, rows.size()).mapToObj(parameter).toList();
  }

  private static String name(BiTable.OfEdges table) {
    return name(table.source().kind(), table.relation(), table.target().kind());
  }

  private static String name(NodeKind source, Relation relation, NodeKind target) {
    return String.join(" ", source.name(), relation.type(), target.name());
  }
}
