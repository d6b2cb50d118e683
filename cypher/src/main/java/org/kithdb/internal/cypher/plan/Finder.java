package org.kithdb.internal.cypher.plan;

import static org.kithdb.ReadTx.NONE;

import java.util.Arrays;
import java.util.List;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.index.IndexRange;
import org.kithdb.internal.index.ValueIndex;

/** Finds nodes by one value, without a scan. */
public sealed interface Finder {
  /** At most {@code most} of the nodes. */
  long[] find(Object wanted, int most, Graph graph);

  /** Roughly how many there are. */
  default long estimate(Object wanted, Graph graph) {
    return 1;
  }

  boolean isUnique();

  /** By the key of a table, among the nodes of that table. */
  record ByKey(PrimaryKey key) implements Finder {
    @Override
    public long[] find(Object wanted, int most, Graph graph) {
      int row = graph.tx.atVersion(reader -> key.find(wanted, reader.version));
      return row == NONE ? new long[0] : new long[] {Ids.of(key.property.table().id, row)};
    }

    @Override
    public boolean isUnique() {
      return true;
    }

    @Override
    public String toString() {
      return key.property.toString();
    }
  }

  /** By the key of a label, among its nodes in every table. */
  record ByLabelKey(String label, String key) implements Finder {
    @Override
    public long[] find(Object wanted, int most, Graph graph) {
      return wanted instanceof Number || wanted instanceof String
          ? graph.tx.findByKey(label, wanted)
          : new long[0];
    }

    @Override
    public boolean isUnique() {
      return true;
    }

    @Override
    public String toString() {
      return label + "." + key;
    }
  }

  /** By the first property of an index. */
  record ByIndex(ValueIndex index) implements Finder {
    @Override
    public long[] find(Object wanted, int most, Graph graph) {
      long[] ids = new long[most];
      return Arrays.copyOf(
          ids, graph.tx.fetch(graph.tx.seek(index, IndexRange.equal(List.of(wanted)), false), ids));
    }

    @Override
    public long estimate(Object wanted, Graph graph) {
      return graph.tx.estimate(index, IndexRange.equal(List.of(wanted)));
    }

    @Override
    public boolean isUnique() {
      return index.isUnique() && index.scope().properties().size() == 1;
    }
  }
}
