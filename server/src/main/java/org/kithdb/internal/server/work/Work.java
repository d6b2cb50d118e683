package org.kithdb.internal.server.work;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.cypher.Transactions;
import org.kithdb.internal.cypher.show.SessionListing;
import org.kithdb.internal.server.auth.Login;

/**
 * What one call does.
 *
 * @param <R> the result
 * @param name what metrics know it by; there are few such names
 * @param writes whether {@code body} needs a {@link org.kithdb.WriteTx}
 * @param latency shared by the calls that are likely to take as long
 * @param body may be run again after it was cancelled
 * @param batches if not null, then outside an open transaction this runs in place of the body. It
 *     commits transactions of its own, and returns the work that encodes its result
 * @param script how to repeat it, which all work for an open transaction has
 * @param urgent whether it shows or ends other work, and so must not wait behind any
 */
public record Work<R>(
    String name,
    boolean writes,
    LatencyEstimate latency,
    BiFunction<ReadTx, Execution, R> body,
    @Nullable Function<Transactions, Work<R>> batches,
    @Nullable Script script,
    boolean urgent) {
  /** What metrics know a description of the schema by. */
  public static final String SCHEMA = "(schema)";

  /** What metrics know the import of an upload by. */
  public static final String IMPORT = "(import)";

  /** What metrics know the commit of an open transaction by. */
  public static final String COMMIT = "(commit)";

  /** Work for one transaction. */
  public Work(
      String name, boolean writes, LatencyEstimate latency, BiFunction<ReadTx, Execution, R> body) {
    this(name, writes, latency, body, null, null, false);
  }

  /** What a person would know it by. It has no parameters, which may be secret. */
  String text() {
    if (script == null) {
      return name;
    }
    return name.equals(ServedCypher.NAME) ? script.text() : "CALL " + name;
  }

  /** Lets its statement know who runs it, for SHOW CURRENT USER. */
  public Work<R> runBy(Login login) {
    if (login.user().isEmpty()) {
      return this;
    }
    var user = new SessionListing.User(login.user(), login.role().toString());
    ScopedValue.Carrier bound = ScopedValue.where(SessionListing.USER, user);
    return new Work<>(
        name,
        writes,
        latency,
        (tx, execution) -> bound.call(() -> body.apply(tx, execution)),
        batches == null ? null : transactions -> bound.call(() -> batches.apply(transactions)),
        script == null ? null : script.within(bound),
        urgent);
  }

  /**
   * Runs {@code notice} as its batches start, after which even a failure may have committed some.
   */
  public Work<R> beforeBatches(Runnable notice) {
    return batches == null
        ? this
        : new Work<>(
            name,
            writes,
            latency,
            body,
            transactions -> {
              notice.run();
              return batches.apply(transactions);
            },
            script,
            urgent);
  }

  /** Encodes inside the transaction, so that a result that cannot be sent undoes a write. */
  public <T> Work<T> encodedBy(Function<? super R, T> encoder) {
    return new Work<>(
        name,
        writes,
        latency,
        body.andThen(encoder),
        batches == null ? null : batches.andThen(work -> work.encodedBy(encoder)),
        script,
        urgent);
  }
}
