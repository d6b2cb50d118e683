package org.kithdb.internal.cypher.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Variable;
import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Sink;
import org.kithdb.internal.cypher.runtime.SizedList;
import org.kithdb.internal.cypher.spill.ExternalSort;
import org.kithdb.internal.cypher.spill.Reservation;
import org.kithdb.internal.cypher.spill.SavedRow;
import org.kithdb.internal.cypher.spill.SortColumn;

/**
 * Groups by sorting, for the rows that a {@link Grouping} has no room for. An aggregator cannot be
 * written to a file, so it is the rows that are kept.
 *
 * <p>The first sort brings each group's rows together, in their order, so one group at a time can
 * be aggregated. The groups that are resident in the hash table come first, and go on from where
 * they were. A second sort puts the finished groups in the order of their first rows. No group is
 * passed on before all are finished, so the arguments never see what a later clause writes.
 */
final class GroupOverflow {
  /** The origin of a row whose group is not resident. A resident's is below this. */
  private static final int NEW_GROUP = 0;

  private final Aggregations aggregations;
  private final Frame frame;
  private final Groups residents;
  private final int residentCount;
  private final Reservation residentMemory;

  /** What the rows of the current group have added to its aggregators. */
  private final Reservation memory;

  /** The residents' aggregators, and then those of one group at a time. */
  private final ArrayList<Aggregator> running;

  private final RowMaterializer inputs;
  private final int originColumn;
  private final int arrivalColumn;
  private final SavedRow input;
  private final SortColumn[] byGroup;
  private final ExternalSort rows;
  private long arrivals;

  private final RowMaterializer outputs;
  private final SavedRow output;
  private final ExternalSort results;

  /** The first row of the group that is being aggregated, if there is one. */
  private final SavedRow first;

  private boolean inGroup;
  private int finishedResidents;

  @SuppressWarnings("NonApiType") // It is trimmed.
  GroupOverflow(
      List<Variable> keys,
      Aggregations aggregations,
      Frame frame,
      Groups residents,
      ArrayList<Aggregator> running,
      Reservation residentMemory) {
    this.aggregations = aggregations;
    this.frame = frame;
    this.residents = residents;
    this.running = running;
    this.residentMemory = residentMemory;
    residentCount = residents.size();
    memory = new Reservation(frame.budget);

    inputs = materializer(keys, aggregations.inputs);
    originColumn = inputs.longs();
    arrivalColumn = originColumn + 1;
    input = inputs.newRow(2, 0);
    first = inputs.newRow(2, 0);
    byGroup =
        Stream.concat(
                Stream.of(SortColumn.ofLong(originColumn)),
                keys.stream()
                    .map(key -> new SortColumn(key.holdsId(), inputs.columnOf(key), false)))
            .toArray(SortColumn[]::new);
    rows = new ExternalSort(input, byGroup, frame.budget);

    outputs = materializer(keys, aggregations.results);
    output = outputs.newRow(1, 0);
    results =
        new ExternalSort(
            output, new SortColumn[] {SortColumn.ofLong(outputs.longs())}, frame.budget);
  }

  private static RowMaterializer materializer(List<Variable> keys, List<Variable> others) {
    return new RowMaterializer(Stream.concat(keys.stream(), others.stream()).distinct().toList());
  }

  /** Keeps the frame's row, which belongs to a resident group or to {@link Groups#ABSENT}. */
  void add(int group) {
    inputs.save(frame, input);
    input.longs[originColumn] = group == Groups.ABSENT ? NEW_GROUP : group - residentCount;
    input.longs[arrivalColumn] = arrivals++;
    rows.add(input);
  }

  /**
   * Passes on all groups but the residents of a DISTINCT, which were passed on as they came. It
   * leaves the hash table and its aggregators empty.
   */
  void finish(Sink next) {
    if (!aggregations.grow) {
      finishResidents();
    }
    rows.drain(input, this::aggregate);
    finishGroup();
    finishResidents();
    running.clear();
    results.drain(output, row -> outputs.replay(row, frame, next));
  }

  private boolean aggregate(SavedRow row) {
    if (!inGroup || SortColumn.compare(byGroup, row, first) != 0) {
      finishGroup();
      startGroup(row);
    }
    inputs.restore(row, frame);
    memory.hold(aggregations.add(running, numberOf(row), frame));
    return true;
  }

  private boolean isResident(SavedRow row) {
    return row.longs[originColumn] != NEW_GROUP;
  }

  /** The place of a row's group in {@link #running}. */
  private int numberOf(SavedRow row) {
    return isResident(row) ? residentCount + (int) row.longs[originColumn] : 0;
  }

  private void startGroup(SavedRow row) {
    if (isResident(row)) {
      finishResidentsBefore(numberOf(row));
      finishedResidents++;
    } else {
      finishResidents();
      running.clear();
      aggregations.start(running);
    }
    aggregations.allowSpilling(running, numberOf(row), frame);
    first.copyFrom(row);
    inGroup = true;
  }

  private void finishGroup() {
    if (!inGroup) {
      return;
    }
    inGroup = false;
    if (isResident(first)) {
      finishResident(numberOf(first));
    } else {
      inputs.restore(first, frame);
      addResult(0, residentCount + first.longs[arrivalColumn]);
    }
  }

  private void finishResidents() {
    if (residents.size() > 0) {
      finishResidentsBefore(residentCount);
      residents.clear();
      running.clear();
      running.trimToSize();
      residentMemory.freeAll();
    }
  }

  private void finishResidentsBefore(int end) {
    while (aggregations.width() > 0 && finishedResidents < end) {
      finishResident(finishedResidents++);
    }
  }

  private void finishResident(int group) {
    frame.budget.tick();
    residents.restore(group);
    addResult(group, group);
  }

  /** Completes a group whose keys are in the frame. */
  private void addResult(int group, long rank) {
    aggregations.finish(running, group, frame);
    aggregations.forget(running, group);
    outputs.save(frame, output);
    if (aggregations.grow) {
      releaseResidentPart();
    }
    memory.releaseAll();
    output.longs[outputs.longs()] = rank;
    results.add(output);
  }

  /** A list that was begun in the hash table must not count there and among the results too. */
  private void releaseResidentPart() {
    long bytes = -memory.held();
    for (Variable result : aggregations.results) {
      bytes += frame.get(result) instanceof SizedList list ? list.itemBytes() : 0;
    }
    residentMemory.release(Math.clamp(bytes, 0, residentMemory.held()));
  }
}
