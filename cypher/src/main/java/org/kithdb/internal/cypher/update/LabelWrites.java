package org.kithdb.internal.cypher.update;

import org.kithdb.WriteTx;
import org.kithdb.internal.cypher.graph.Bearers;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.Ids;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;

/** Gives nodes labels and takes them away. A node never leaves its table. */
final class LabelWrites {
  private LabelWrites() {}

  static void set(long node, String label, boolean present, Frame frame, Site site) {
    Graph graph = frame.graph;
    graph.requireLive(node);
    if (graph.hasLabel(node, label) == present) {
      return;
    }
    var table = (NodeTable) graph.layout().table(node);
    boolean isMain = table.name().equals(label);
    String bit = isMain ? NodeTable.UNLABELLED : label;
    Bearers known = graph.layout().bearers(label)[table.id()];
    if (known == null || known.bit() == null) {
      site.declare(Nodes.of(table.name()).extraLabel(bit), graph);
    }
    ((WriteTx) graph.tx).setLabel(table.label(bit), Ids.row(node), present != isMain);
    graph.wrote();
    if (present) {
      frame.changes.labelsAdded++;
    } else {
      frame.changes.labelsRemoved++;
    }
  }
}
