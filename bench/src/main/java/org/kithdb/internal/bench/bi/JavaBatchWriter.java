package org.kithdb.internal.bench.bi;

import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.snb.bi.Cascade;
import org.kithdb.internal.snb.data.BiTable;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.HeldRows;
import org.kithdb.internal.snb.data.rows.NodeKind;

/** Writes through the Java API, and names the file and line of a row that it cannot add. */
final class JavaBatchWriter implements BatchWriter {
  private final WriteTx tx;
  private final Cascade cascade;

  JavaBatchWriter(WriteTx tx) {
    this.tx = tx;
    cascade = new Cascade(tx);
  }

  @Override
  public int[] addNodes(NodeKind kind, HeldRows rows) {
    return rows.addNodes(tx, kind);
  }

  @Override
  public void addLinks(NodeKind kind, HeldRows rows, int[] nodes) {
    rows.addLinks(tx, nodes);
  }

  @Override
  public void addEdges(BiTable.OfEdges table, HeldRows rows) {
    rows.addEdges(tx, table.relation(), table.source(), table.target());
  }

  @Override
  public void deleteNodes(NodeKind kind, Field.End id, HeldRows rows) {
    for (int row = 0; row < rows.size(); row++) {
      cascade.delete(kind.table(), rows.find(tx, row, id));
    }
  }

  @Override
  public void deleteEdges(BiTable.OfEdges table, HeldRows rows) {
    for (int row = 0; row < rows.size(); row++) {
      int source = rows.find(tx, row, table.source());
      int target = rows.find(tx, row, table.target());
      for (int edge; (edge = tx.findEdge(table.relation(), source, target)) != ReadTx.NONE; ) {
        tx.deleteEdge(table.relation(), edge);
      }
    }
  }
}
