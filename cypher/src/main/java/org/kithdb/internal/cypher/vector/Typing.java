package org.kithdb.internal.cypher.vector;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.runtime.Frame;

/** One attempt to give an expression a {@link Term}, by the columns and values that a batch has. */
final class Typing {
  final Batch batch;
  final Frame frame;
  final List<Input> inputs = new ArrayList<>();

  Typing(Batch batch, Frame frame) {
    this.batch = batch;
    this.frame = frame;
  }

  @Nullable Term argument(@Nullable Input input) {
    if (input == null) {
      return null;
    }
    inputs.add(input);
    return new Term.Argument(inputs.size() - 1, input.type());
  }
}
