package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.schema.Table;

/** The rows of a batch that go into one table, converted. They are numbered from 0 within it. */
final class RowGroup {
  final CheckedBatch rows;
  final Table table;
  final TableDraft draft;
  final TableDraft.Binding binding;

  /** The row of the batch that each came from. */
  final int[] origins;

  /** The row of the table that each went to, or {@link ReadTx#NONE}. */
  final int[] added;

  /** Every property but the key. */
  final List<ValueVector> values = new ArrayList<>();

  final @Nullable ValueVector key;

  /** The ends of edges that are stored with their values. */
  int[] sources = {};

  int[] targets = {};

  RowGroup(CheckedBatch rows, int[] origins, TableDraft draft) {
    this.rows = rows;
    this.origins = origins;
    this.table = draft.handles().table();
    this.draft = draft;
    binding = draft.binding(rows.layout.part);
    added = new int[origins.length];
    Arrays.fill(added, ReadTx.NONE);
    binding
        .fields()
        .forEach(
            (column, field) ->
                values.add(
                    new ValueVector(
                        rows,
                        origins,
                        column,
                        field,
                        requireNonNull(draft.handles().properties().get(field.name)))));
    key = values.stream().filter(vector -> vector.column == binding.key()).findFirst().orElse(null);
    values.remove(key);
  }

  int size() {
    return origins.length;
  }

  boolean isSound(int i) {
    return !rows.isRejected(origins[i]);
  }

  int countSound() {
    return rows.faults().isEmpty()
        ? size()
        : (int) IntStream.range(0, size()).filter(this::isSound).count();
  }

  void reject(int i, int column, String cause, String remedy) {
    rows.reject(origins[i], column, cause, remedy);
  }
}
