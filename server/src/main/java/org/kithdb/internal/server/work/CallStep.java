package org.kithdb.internal.server.work;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.replay.Answer;
import org.kithdb.internal.replay.Arguments;
import org.kithdb.internal.replay.Step;
import org.kithdb.internal.replay.Tape;

/** A call of an open transaction that may write. It keeps a digest of its result, and no rows. */
final class CallStep<T> implements Step<T> {
  private static final int OWN_BYTES = 512;

  /** Runs work under a time limit. */
  interface Runner {
    <R> R run(Work<R> work, ReadTx tx, Answer answer);
  }

  private final Runner runner;
  private final Runner repeater;
  private final Script script;
  private final boolean writes;
  private final Tape tape = new Tape();

  /** Null once it has run, since it refers to the client's buffers. */
  private @Nullable Work<T> work;

  private Answer.@Nullable Digest told;

  CallStep(Work<T> work, Runner runner, Runner repeater) {
    this.work = work;
    this.repeater = repeater;
    this.runner = runner;
    script = requireNonNull(work.script());
    writes = work.writes();
  }

  @Override
  public T run(ReadTx tx) {
    Work<T> first = requireNonNull(work);
    work = null;
    var answer = new Answer();
    T result = tape.play(() -> runner.run(first, tx, answer));
    told = answer.digest();
    return result;
  }

  @Override
  public boolean repeat(ReadTx tx) {
    Answer again = Answer.following(requireNonNull(told));
    Work<Answer.Digest> rerun =
        new Work<>(
            script.text(),
            writes,
            new LatencyEstimate(),
            (turn, _) -> {
              script.rerun().accept(turn, again);
              return again.digest();
            });
    return tape.play(() -> repeater.run(rerun, tx, again)).equals(told);
  }

  @Override
  public boolean isPure() {
    return !writes;
  }

  @Override
  public long bytes() {
    return OWN_BYTES
        + Arguments.weigh(script.text())
        + Arguments.weigh(script.parameters())
        + tape.bytes();
  }
}
