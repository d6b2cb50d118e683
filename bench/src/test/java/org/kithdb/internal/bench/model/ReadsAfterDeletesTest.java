package org.kithdb.internal.bench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.internal.bench.SampleData;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.validation.Comparison;
import org.kithdb.internal.snb.bi.Cascade;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;

class ReadsAfterDeletesTest {
  private static final int CALLS = 30;

  private final Random random = new Random(1);

  @Test
  void interactiveReadsEqualThoseOfAFreshCopy() {
    DataSet data = SampleData.get();
    var parameters = new RandomParameters(new Model(data).graph, 1);
    try (var kith = ScratchDatabase.load(data, Options.defaults(), Progress.NONE)) {
      kith.database().update(this::deleteSome);
      assertThat(kith.database().check().faults()).isEmpty();
      try (var copy = ScratchDatabase.copyOf(kith.database(), Options.defaults())) {
        for (Operation read : EnumSet.range(Operation.IC1, Operation.IS7)) {
          int rows = 0;
          for (int call = 0; call < CALLS; call++) {
            rows += compare(read, parameters.next(read), copy.target(), kith.target());
          }
          assertThat(rows).as("rows of %s", read).isPositive();
        }
      }
    }
  }

  private static int compare(Operation read, Record parameters, Target copy, Target kith) {
    List<? extends Record> expected = copy.call(read, parameters);
    assertThat(Comparison.difference(read, expected, kith.call(read, parameters)))
        .as("%s %s", read, parameters)
        .isEmpty();
    return expected.size();
  }

  private void deleteSome(WriteTx tx) {
    Schema schema = tx.schema();
    for (Relation relation :
        List.of(
            schema.relation("Person", "KNOWS", "Person"),
            schema.relation("Person", "LIKES", "Message"),
            schema.relation("Forum", "HAS_MEMBER", "Person"))) {
      someRows(tx, relation).forEach(edge -> tx.deleteEdge(relation, edge));
    }
    var cascade = new Cascade(tx);
    for (String label : List.of("Message", "Forum", "Person")) {
      NodeTable table = schema.table(label);
      someRows(tx, table).forEach(node -> cascade.delete(table, node));
    }
  }

  private IntStream someRows(ReadTx tx, Table table) {
    int limit = tx.rowLimit(table);
    return random.ints(1 + limit / 15, 0, limit);
  }
}
