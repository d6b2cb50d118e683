package org.kithdb.internal.cypher.expression;

import org.kithdb.internal.cypher.runtime.Aggregator;
import org.kithdb.internal.cypher.runtime.Evaluator;
import org.kithdb.internal.cypher.runtime.Frame;

/** An aggregator of the values of one expression, which skips nulls. */
abstract class Fold implements Aggregator {
  final Evaluator input;

  Fold(Evaluator input) {
    this.input = input;
  }

  @Override
  public long add(Frame frame) {
    Object value = input.eval(frame);
    return value == null ? 0 : take(value, frame);
  }

  /** Takes a value, and returns about how many more bytes it now holds. */
  abstract long take(Object value, Frame frame);
}
