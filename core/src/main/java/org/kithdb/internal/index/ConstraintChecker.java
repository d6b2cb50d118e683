package org.kithdb.internal.index;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.store.Version;

/**
 * Refuses, before it has any effect, a change of one transaction that would break uniqueness or a
 * type. Within a statement, several properties need only be unique together at its end, since it
 * sets them one by one.
 */
public final class ConstraintChecker {
  private static final long NOW = Long.MAX_VALUE;

  /** A running statement. Closing it checks nothing. */
  public interface Statement extends AutoCloseable {
    @Override
    void close();
  }

  private final RuleFinder rules;
  private final Version writer;
  private final List<Suspect> deferred = new ArrayList<>();
  private int statements;

  public ConstraintChecker(IndexUpdater updater, Version writer) {
    rules = updater.rules;
    this.writer = writer;
  }

  /** Whether a property's values need to pass through {@link #admitValue}. */
  public boolean concerns(StoredProperty property) {
    return rules.of(property).length > 0;
  }

  public void admitValue(StoredProperty property, int row, Object value) {
    StoredTable table = property.table();
    for (BoundRule rule : rules.of(property)) {
      if (rule.coverage.includes(table, row, NOW, LATEST)) {
        List<@Nullable Object> values = rule.coverage.values(table, row, NOW, LATEST);
        values.set(rule.scope().properties().indexOf(property.nameAt(NOW)), value);
        admit(rule, table, row, values);
      }
    }
  }

  /** For a node that is about to gain the label that some marks tell of. */
  public void admitLabel(StoredProperty marks, int node) {
    for (BoundRule rule : rules.of(marks)) {
      admit(rule, marks.table(), node, rule.coverage.values(marks.table(), node, NOW, LATEST));
    }
  }

  /** For a node that is about to be made, with its table's label and nothing but its key. */
  public void admitNode(StoredProperty key, Object value) {
    for (BoundRule rule : rules.of(key)) {
      if (rule.scope().properties().size() == 1
          && rule.scope().label().equals(key.table().nameAt(NOW))) {
        admit(rule, key.table(), NONE, Arrays.<@Nullable Object>asList(value));
      }
    }
  }

  public Statement beginStatement() {
    statements++;
    return () -> statements--;
  }

  /** Throws if what the outermost statement has put off is still not unique. */
  public void requireUnique() {
    if (statements > 1) {
      return;
    }
    for (Suspect suspect : deferred) {
      if (suspect.isBound()) {
        List<@Nullable Object> values = suspect.values();
        long rival = suspect.rule().rival(suspect.table(), suspect.row(), values, writer, NOW);
        if (rival != Ids.NULL) {
          throw Violations.duplicate(suspect.rule().coverage, rival, values);
        }
      }
    }
    deferred.clear();
  }

  private void admit(BoundRule rule, StoredTable table, int row, List<@Nullable Object> values) {
    rule.requireType(values);
    long rival = rule.rival(table, row, values, writer, NOW);
    if (rival == Ids.NULL) {
      return;
    }
    if (statements == 0 || values.size() == 1) {
      throw Violations.duplicate(rule.coverage, rival, values);
    }
    deferred.add(new Suspect(rule, table, row));
  }
}
