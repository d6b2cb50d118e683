package org.kithdb.internal.cypher.execute.pipeline;

import java.util.List;
import org.kithdb.internal.cypher.execute.batch.BatchSink;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.runtime.Tuning;

/**
 * Where a pipeline's rows go. Other threads fill parts of their own, which it then takes in the
 * order of their morsels, so the result is the one that a single thread would give.
 *
 * @param <P> what one thread gathers
 */
public interface Target<P extends Target.Part> extends BatchSink {
  /** It refuses a batch only if it has no room, and then the work is done again on one thread. */
  interface Part extends BatchSink {
    /** How many rows or groups it holds. */
    int size();
  }

  /** What a part gained from the morsel that begins at a position. */
  record Piece<P>(long position, P part, int from, int to) {}

  /** The most positions that should be shared out before a merge. */
  long wave(long done, Tuning tuning);

  P newPart(Frame fork);

  boolean hasRoomFor(List<P> parts);

  /** Whether a merge is work that a single thread would not have had to do. */
  boolean mergeRepeatsWork();

  /** Returns false if it wants no more rows. */
  boolean merge(List<P> parts, List<Piece<P>> pieces);
}
