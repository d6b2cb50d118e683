package org.kithdb.internal.graph;

import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.Node;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.LabelPredicate;

/** The nodes that bear a label, read as they are consumed, also through an iterator. */
final class LabelScan extends Spliterators.AbstractSpliterator<Node> {
  private static final int SCANNED_AT_ONCE = 256;

  private final GraphReader tx;
  private final List<LabelPredicate> tables;
  private final int[] rows = new int[SCANNED_AT_ONCE];
  private int table;
  private int count;
  private int next;

  LabelScan(GraphReader tx, List<LabelPredicate> tables) {
    super(Long.MAX_VALUE, ORDERED | NONNULL);
    this.tx = tx;
    this.tables = tables;
  }

  @Override
  public boolean tryAdvance(Consumer<? super Node> action) {
    while (table < tables.size()) {
      LabelPredicate label = tables.get(table);
      if (next == count) {
        count = tx.scan(label, count == 0 ? 0 : rows[count - 1] + 1, rows);
        next = 0;
        table += count == 0 ? 1 : 0;
        continue;
      }
      int row = rows[next++];
      // The consumer may have changed it since it was scanned.
      if (tx.exists(label.table(), row) && label.test(tx, row)) {
        action.accept(new NamedNode(tx, Ids.of(label.table().id, row)));
        return true;
      }
    }
    return false;
  }

  /** A transaction is for one thread. */
  @Override
  public @Nullable Spliterator<Node> trySplit() {
    return null;
  }
}
