package org.kithdb.acid.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.kithdb.Database;
import org.kithdb.Durability;
import org.kithdb.OpenReadTx;
import org.kithdb.OpenWriteTx;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.acid.model.Coverage.State;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.query.QueryException;
import org.kithdb.schema.Property;
import org.kithdb.schema.Table;

/** One seed's run: transactions, and between them comparisons, snapshots and restarts. */
final class Simulation implements AutoCloseable {
  private record Held(
      OpenReadTx snapshot, Map<Table, Map<String, Property>> handles, Model model) {}

  private static final Options OPTIONS =
      Options.defaults()
          .withDurability(Durability.UNSYNCED)
          .withCheckpointInterval(Duration.ofMinutes(10))
          .withScanThreads(1);
  private static final Set<QueryException.Kind> REFUSALS =
      EnumSet.of(QueryException.Kind.CONSTRAINT, QueryException.Kind.TYPE);
  private static final int MOST_HELD = 3;
  private static final int STEPS_SHOWN = 12;
  private static final int LONGEST_STEP_SHOWN = 400;

  private final Path root;
  private final Samples samples;
  private final Writes writes;
  private final SchemaChanges schemaChanges;
  private final Coverage coverage;
  private final List<Held> held = new ArrayList<>();
  private final List<String> steps = new ArrayList<>();
  private Path folder;
  private Database db;
  private Model model = new Model();

  Simulation(Path root, long seed, Coverage coverage) {
    this.root = root;
    this.coverage = coverage;
    samples = new Samples(seed);
    writes = new Writes(samples);
    schemaChanges = new SchemaChanges(samples);
    folder = root.resolve("db");
    db = Database.open(folder, OPTIONS);
  }

  void run(int transactions) throws IOException {
    for (int i = 0; i < transactions; i++) {
      transact();
      switch (samples.below(40)) {
        case 0, 1, 2, 3 -> hold();
        case 4, 5, 6, 7 -> compare();
        case 8 -> checkpoint();
        case 9 -> restartFromLog();
        case 10 -> restartFromCheckpoint();
        case 11 -> compact();
        case 12 -> restoreBackup();
        default -> {}
      }
    }
    restartFromLog();
  }

  /** The last things that were done. */
  String history() {
    return steps.stream()
        .skip(Math.max(0, steps.size() - Integer.getInteger("acid.history", STEPS_SHOWN)))
        .map(step -> step.substring(0, Math.min(step.length(), LONGEST_STEP_SHOWN)))
        .collect(Collectors.joining("\n"));
  }

  private void transact() {
    Model changed = model.copy();
    try (OpenWriteTx tx = db.beginWrite()) {
      for (int left = 1 + samples.below(5); left > 0; left--) {
        Optional<Change> change = draw(changed, tx);
        if (change.isPresent() && !make(change.get(), tx, changed)) {
          return;
        }
      }
      if (samples.chance(4)) {
        steps.add("compare within the transaction");
        Comparison.assertSame(tx, changed, samples);
      }
      if (samples.chance(12)) {
        steps.add("roll back");
        coverage.note(State.ROLLBACK, true);
        return;
      }
      steps.add("commit");
      tx.commit();
      model = changed;
    }
  }

  private Optional<Change> draw(Model changed, ReadTx tx) {
    if (samples.below(1000) == 0 && !changed.items.isEmpty()) {
      return Optional.of(writes.createBusyEdges(changed));
    }
    return samples.chance(30) ? schemaChanges.next(changed, tx) : Optional.of(writes.next(changed));
  }

  /** Returns false if it was refused, which ends the transaction. */
  private boolean make(Change change, OpenWriteTx tx, Model changed) {
    Verdict verdict = change.foresee(changed);
    if (verdict == Verdict.REFUSE && samples.chance(50)) {
      return true;
    }
    steps.add(verdict + ": " + change.text());
    List<Long> created;
    try {
      created = change.run().apply(tx);
      if (verdict == Verdict.REFUSE) {
        // Java may leave a node incomplete until then.
        tx.commit();
        throw new AssertionError("The last change was not refused.");
      }
    } catch (SchemaException | ConstraintException | QueryException refused) {
      if (verdict == Verdict.ACCEPT
          || (refused instanceof QueryException failure && !REFUSALS.contains(failure.kind()))) {
        throw refused;
      }
      steps.add("refused: " + refused.getMessage());
      coverage.note(State.REFUSAL, true);
      return false;
    }
    change.applyTo(changed, created);
    return true;
  }

  private void hold() {
    if (held.size() == MOST_HELD) {
      release(held.removeFirst());
    }
    steps.add("hold a snapshot");
    held.add(new Held(db.beginRead(), Comparison.handles(db.schema()), model));
  }

  private void release(Held older) {
    try (OpenReadTx snapshot = older.snapshot()) {
      steps.add("compare the snapshot of commit " + snapshot.commitNumber());
      Comparison.assertSame(snapshot, older.handles(), older.model(), samples);
      coverage.note(State.SNAPSHOT_OF_OLDER_SCHEMA, !model.known.containsAll(older.model().known));
    }
  }

  private void compare() {
    steps.add("compare and check");
    try (OpenReadTx tx = db.beginRead()) {
      Comparison.assertSame(tx, model, samples);
      coverage.observe(tx, model);
    }
    assertThat(db.check().faults()).isEmpty();
  }

  private void checkpoint() {
    steps.add("checkpoint");
    db.checkpoint();
  }

  /** Goes on with the files as a kill would leave them. */
  private void restartFromLog() throws IOException {
    steps.add("restart from the log");
    Path copy = root.resolve("db" + steps.size());
    while (!copiedAtRest(copy)) {
      PathUtils.deleteDirectory(copy);
    }
    reopen(copy, State.RESTART_FROM_LOG);
  }

  /** False if a checkpoint in the background changed the files meanwhile. */
  private boolean copiedAtRest(Path copy) throws IOException {
    Files.createDirectory(copy);
    try {
      Map<Path, FileTime> before = modificationTimes();
      for (Path file : before.keySet()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
      return modificationTimes().equals(before)
          && Files.mismatch(folder.resolve("checkpoint"), copy.resolve("checkpoint")) < 0;
    } catch (NoSuchFileException _) {
      return false;
    }
  }

  /** By name, so that the checkpoint is copied before the files that it describes. */
  private Map<Path, FileTime> modificationTimes() throws IOException {
    var times = new TreeMap<Path, FileTime>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        times.put(file, Files.getLastModifiedTime(file));
      }
    }
    return times;
  }

  private void restartFromCheckpoint() throws IOException {
    steps.add("restart from a checkpoint");
    reopen(folder, State.RESTART_FROM_CHECKPOINT);
  }

  private void restoreBackup() throws IOException {
    steps.add("restore a backup");
    Path copy = root.resolve("db" + steps.size());
    db.backup(copy);
    reopen(copy, State.BACKUP);
  }

  private void compact() throws IOException {
    steps.add("compact");
    reopen(folder, State.COMPACTION);
  }

  private void reopen(Path next, State state) throws IOException {
    while (!held.isEmpty()) {
      release(held.removeFirst());
    }
    db.close();
    if (!next.equals(folder)) {
      PathUtils.deleteDirectory(folder);
    }
    folder = next;
    if (state == State.COMPACTION) {
      Database.compact(folder);
    }
    db = Database.open(folder, OPTIONS);
    coverage.note(state, true);
    compare();
  }

  @Override
  public void close() {
    held.forEach(older -> older.snapshot().close());
    db.close();
  }
}
