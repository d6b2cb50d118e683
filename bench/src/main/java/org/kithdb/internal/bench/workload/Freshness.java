package org.kithdb.internal.bench.workload;

import org.kithdb.error.KithException;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins6;
import org.kithdb.internal.snb.interactive.Ins7;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Operation;

/** Finds out whether a database has had updates already, by looking for what the first ones add. */
public final class Freshness {
  /** Streams run side by side, so a run that was cut short may have missed the very first. */
  private static final int PROBES = 32;

  private final Target target;
  private int probed;

  /** Checks {@code target}, which is only read. */
  public Freshness(Target target) {
    this.target = target;
  }

  /**
   * Looks at the next operation of a run, and says whether more are wanted.
   *
   * @throws KithException if it adds a person or a message that is there already
   */
  public boolean check(Record parameters) {
    switch (parameters) {
      case Ins1.Parameters p ->
          requireAbsent("person " + p.personId(), Operation.IS1, new Is1.Parameters(p.personId()));
      case Ins6.Parameters p ->
          requireAbsent("post " + p.postId(), Operation.IS4, new Is4.Parameters(p.postId()));
      case Ins7.Parameters p ->
          requireAbsent(
              "comment " + p.commentId(), Operation.IS4, new Is4.Parameters(p.commentId()));
      default -> {}
    }
    return probed < PROBES;
  }

  private void requireAbsent(String what, Operation read, Record parameters) {
    probed++;
    if (!target.call(read, parameters).isEmpty()) {
      throw new KithException(
          "The database was already updated: it has %s, which this run would add. Load the data anew with 'kith load', and serve that."
              .formatted(what));
    }
  }
}
