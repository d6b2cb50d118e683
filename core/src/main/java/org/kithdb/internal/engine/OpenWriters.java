package org.kithdb.internal.engine;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.replay.Journal;
import org.kithdb.internal.replay.Lineage;
import org.kithdb.internal.replay.Losses;
import org.kithdb.internal.replay.StepwiseWriter;
import org.kithdb.internal.tx.WriteTransaction;

/** Starts the write transactions that stay open across calls, and holds what they share. */
public final class OpenWriters {
  /** A program that goes straight from call to call should not be parked in between. */
  private static final long PROGRAMS_PATIENCE = Duration.ofMillis(1).toNanos();

  final Writer writer;
  final Losses losses = new Losses();

  /** False only to show that the tests of isolation can fail. */
  volatile boolean validates = true;

  private final Engine engine;
  private final Lifecycle lifecycle;

  OpenWriters(Engine engine, Writer writer, Lifecycle lifecycle) {
    this.writer = writer;
    this.lifecycle = lifecycle;
    this.engine = engine;
  }

  public static OpenWriters of(Database database) {
    return ((Engine) database).openWriters;
  }

  /** Throws if the database takes no writes at all. */
  public void requireWritable() {
    engine.requireWritable();
  }

  /** Whether its like has lately lost a conflict, so that it should not start on a snapshot. */
  public boolean isOwedTheTurn(Lineage lineage) {
    return losses.patienceOf(lineage) > 0;
  }

  /**
   * A client's transaction, which takes the turn at its next step.
   *
   * @param journal the steps that it has taken on a snapshot, if any
   * @param givesUp asked on the calling thread while that waits for the turn
   */
  public StepwiseWriter resume(Journal journal, Lineage lineage, BooleanSupplier givesUp) {
    return new ParkableWriter(this, journal, lineage, losses.patienceOf(lineage), givesUp);
  }

  /** A Java program's transaction. */
  OpenWriteTx open(Catalog catalog, Duration limit) {
    Lineage lineage = Lineage.ofThisThread();
    long patience = Math.max(PROGRAMS_PATIENCE, losses.patienceOf(lineage));
    var open = new ParkableWriter(this, new Journal(), lineage, patience, Writer.PATIENT);
    open.open(limit);
    return new OpenWriteTransaction(new JournaledCalls(open), catalog);
  }

  WriteTransaction begin(BooleanSupplier givesUp) {
    writer.requireFreeToWait();
    return engine.beginWriting(givesUp);
  }

  /** Notes the one that has the turn, which a close must roll back. */
  void admit(ParkableWriter holder) {
    lifecycle.register(holder);
  }
}
