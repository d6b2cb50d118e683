package org.kithdb.internal.server.work;

import static java.util.Objects.requireNonNull;

import java.lang.ref.Reference;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.binding.Signature;
import org.kithdb.internal.replay.Answer;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Query;
import org.kithdb.procedure.Update;

/** A procedure, bound to the database when it is first wanted. */
final class ServedProcedure<P extends Record, R extends Record> {
  private final Database database;
  private final Procedure<P, R> procedure;
  private final RecordShape<P> parameters;
  private final LatencyEstimate latency = new LatencyEstimate();

  /** Keeps a plugin's class loader open for as long as a call can reach this. */
  private final Object origin;

  private volatile @Nullable Query<P, R> bound;

  ServedProcedure(Database database, Procedure<P, R> procedure, Object origin) {
    this.database = database;
    this.procedure = procedure;
    this.origin = origin;
    parameters = RecordShape.of(procedure.parameters());
  }

  Work<Rows> work(Map<String, ? extends @Nullable Object> given) {
    P arguments = parameters.bind(given);
    return new Work<>(
        procedure.name(),
        procedure instanceof Procedure.Write,
        latency,
        (tx, execution) -> run(tx, arguments, execution.answer()),
        null,
        new Script(
            procedure.name(), given, (tx, answer) -> run(tx, parameters.bind(given), answer)),
        false);
  }

  /** It binds only here, since a cluster's follower may lack the schema until the call starts. */
  private Rows run(ReadTx tx, P arguments, @Nullable Answer answer) {
    try {
      Rows result = Rows.of(procedure.row(), body().run(tx, arguments));
      if (answer != null) {
        result.rows().forEach(row -> answer.add(plain(row)));
      }
      return result;
    } finally {
      Reference.reachabilityFence(origin);
    }
  }

  /** A record's own {@code toString} may leave out what its client is sent. */
  private static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case Record record -> plain(RecordShape.asMap(record));
      case Map<?, ?> map -> List.of(List.copyOf(map.keySet()), requireNonNull(plain(map.values())));
      case Collection<?> items ->
          items.stream().<@Nullable Object>map(ServedProcedure::plain).toList();
      case null, default -> value;
    };
  }

  /** Whether the schema has what it needs. */
  boolean fitsSchema() {
    try {
      Query<P, R> _ = body();
      return true;
    } catch (KithException _) {
      return false;
    }
  }

  Signature signature() {
    return Signature.of(
        procedure.name(),
        procedure.description(),
        procedure instanceof Procedure.Write,
        procedure.parameters(),
        procedure.row());
  }

  private Query<P, R> body() {
    Query<P, R> body = bound;
    if (body == null) {
      body = bind();
      bound = body;
    }
    return body;
  }

  private Query<P, R> bind() {
    return switch (procedure) {
      case Procedure.Read<P, R> read -> read.binder().apply(database.schema());
      case Procedure.Write<P, R> write -> {
        Update<P, R> update = write.binder().apply(database.schema());
        yield (tx, arguments) -> update.run((WriteTx) tx, arguments);
      }
    };
  }
}
