package org.kithdb.acid.model;

import java.util.EnumSet;
import java.util.Set;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;

/** Notes which of the engine's rarer states the runs have been in. */
final class Coverage {
  enum State {
    EARNED_COLUMN,
    EARNED_LABEL_COLUMN,
    VALUE_LISTED_BESIDE_COLUMN,
    LOST_OWN_LABEL,
    SHARED_EDGE,
    MOVED_EDGE,
    REUSED_ROW,
    PRIMARY_KEY,
    CONSTRAINT,
    DERIVED_LIST,
    REFUSAL,
    ROLLBACK,
    SNAPSHOT_OF_OLDER_SCHEMA,
    RESTART_FROM_LOG,
    RESTART_FROM_CHECKPOINT,
    BACKUP,
    COMPACTION
  }

  final Set<State> reached = EnumSet.noneOf(State.class);

  void note(State state, boolean isReached) {
    if (isReached) {
      reached.add(state);
    }
  }

  void observe(ReadTx tx, Model model) {
    GraphReader reader = GraphReader.of(tx);
    for (long id : model.items.keySet()) {
      long place = reader.resolve(id);
      note(State.SHARED_EDGE, reader.findTable(place) instanceof SharedEdges);
      note(State.MOVED_EDGE, Ids.table(place) != Ids.table(id));
      note(State.REUSED_ROW, Ids.table(place) == Ids.table(id) && place != id);
    }
    for (NodeTable table : tx.schema().tables()) {
      for (Property handle : table.properties()) {
        var property = (StoredProperty) handle;
        boolean hasColumn = property.storage.packing() != null;
        note(State.EARNED_COLUMN, hasColumn && property.type() == Type.ANY);
        note(State.VALUE_LISTED_BESIDE_COLUMN, hasColumn && !reader.isPacked(property));
      }
      table
          .labels()
          .forEach(
              label ->
                  note(
                      State.EARNED_LABEL_COLUMN,
                      ((StoredLabel) label).marks().storage.packing() != null));
      note(
          State.LOST_OWN_LABEL,
          ((StoredNodes) table).findLabel(NodeTable.UNLABELLED, tx.commitNumber()) != null);
    }
    note(
        State.PRIMARY_KEY,
        model.primaryKeys.keySet().stream().anyMatch(owner -> !model.of(owner).isEmpty()));
    note(
        State.CONSTRAINT,
        model.conditions.values().stream().anyMatch(it -> it.kind() != Model.Kind.INDEX));
    note(State.DERIVED_LIST, !model.lists.isEmpty());
  }
}
