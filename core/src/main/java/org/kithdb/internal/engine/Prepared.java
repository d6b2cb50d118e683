package org.kithdb.internal.engine;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.kithdb.internal.tx.ReadTransaction;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Query;
import org.kithdb.procedure.Update;

/** The two kinds of {@link PreparedProcedure}. */
final class Prepared {
  private Prepared() {}

  record Reading<P extends Record, R extends Record>(Engine engine, Query<P, R> query)
      implements PreparedProcedure<P, R> {
    @Override
    public List<R> call(P parameters) {
      ReadTransaction tx = engine.beginReading();
      try {
        return query.run(tx, parameters);
      } finally {
        tx.end();
      }
    }

    @Override
    public List<R> call(P parameters, Duration limit) {
      return engine.read(limit, tx -> query.run(tx, parameters));
    }

    @Override
    public CompletableFuture<List<R>> callAsync(P parameters) {
      try {
        return CompletableFuture.completedFuture(call(parameters));
      } catch (RuntimeException e) {
        return CompletableFuture.failedFuture(e);
      }
    }
  }

  record Writing<P extends Record, R extends Record>(Engine engine, Update<P, R> update)
      implements PreparedProcedure<P, R> {
    @Override
    public List<R> call(P parameters) {
      return engine.write(tx -> update.run(tx, parameters));
    }

    @Override
    public List<R> call(P parameters, Duration limit) {
      return engine.write(limit, tx -> update.run(tx, parameters));
    }

    @Override
    public CompletableFuture<List<R>> callAsync(P parameters) {
      return engine.writeAsync(tx -> update.run(tx, parameters));
    }
  }
}
