package org.kithdb.internal.bench.reads;

import java.util.List;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.workload.Pipeline;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.loader.Progress;

/** Applies updates in time order from one thread, with many commits sharing each sync. */
public final class Replay {

  private final Target target;
  private final List<Update> updates;
  private final Pipeline inFlight = new Pipeline();
  private int position;

  /** Starts before the first of {@code updates}. */
  public Replay(Target target, List<Update> updates) {
    this.target = target;
    this.updates = updates;
  }

  /** Parses as many of a freshly loaded database's updates as fit in half the heap. */
  public static UpdateStreams.Prefix read(UpdateStreams streams, Target loaded, Progress progress) {
    progress.start("Reading updates", 1);
    try {
      return streams.read(loaded, 1, Runtime.getRuntime().maxMemory() / 2);
    } finally {
      progress.finish();
    }
  }

  /** How many updates have not been started. */
  public int remaining() {
    return updates.size() - position;
  }

  /** The update that {@link #step} would start. */
  public Update next() {
    return updates.get(position);
  }

  /** Starts the next update. */
  public void step() {

    Update update = updates.get(position++);
    inFlight.add(target.callAsync(update.operation(), update.parameters()));
  }

  /** Waits until every update that was started is acknowledged. */
  public void drain() {
    inFlight.drain();
  }
}
