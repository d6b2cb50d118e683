package org.kithdb.internal.server.work;

import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.replay.Answer;
import org.kithdb.internal.replay.Lineage;

/**
 * A call as an open transaction repeats it, with no client to answer.
 *
 * @param text the statement, or the procedure's name
 * @param rerun runs it, and adds to the answer what the call's body added
 */
public record Script(
    String text,
    Map<String, ? extends @Nullable Object> parameters,
    BiConsumer<ReadTx, Answer> rerun) {
  Script within(ScopedValue.Carrier bindings) {
    return new Script(
        text, parameters, (tx, answer) -> bindings.run(() -> rerun.accept(tx, answer)));
  }

  Lineage lineage() {
    return Lineage.ofFirstCall(text, parameters);
  }
}
