package org.kithdb.internal.bench;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.kithdb.internal.snb.interactive.Operation;

/** A target made of one function, which is done when it returns. */
@FunctionalInterface
public interface FunctionTarget extends Target {
  @Override
  default CompletableFuture<List<? extends Record>> callAsync(
      Operation operation, Record parameters) {
    return CompletableFuture.completedFuture(call(operation, parameters));
  }
}
