package org.kithdb.internal.server.bolt;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.neo4j.Product;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.work.Access;
import org.kithdb.internal.server.work.Call;
import org.kithdb.internal.server.work.Caller;
import org.kithdb.internal.server.work.Reply;
import org.kithdb.internal.server.work.ResultWriter;
import org.kithdb.internal.server.work.ServedCypher;
import org.kithdb.internal.server.work.ServedStatement;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.StatementRun;
import org.kithdb.internal.server.work.Transaction;
import org.kithdb.internal.server.work.Work;

/**
 * One login's statements, its open transaction and its unread results. For one event loop, on which
 * its futures complete, and one request at a time. After a failure it must be {@link #reset}.
 */
final class Session {
  private static final int MOST_OPEN_RESULTS = 128;

  private record Open(Transaction transaction, TransactionConfig config) {}

  private final Service service;

  private final Caller caller;
  private final ExtraFields greeting;
  private final Version version;
  private final Link link;

  private final Map<Long, Result> results = new HashMap<>();
  private long latestResult;
  private @Nullable Open open;

  Session(Service service, Caller caller, ExtraFields greeting, Version version, Link link) {

    this.service = service;

    this.caller = caller;
    this.greeting = greeting;
    this.version = version;
    this.link = link;
  }

  /**
   * Starts a statement, and answers once it has records to give, or has ended. {@code reservation}
   * is given back at its end.
   */
  CompletableFuture<Response> run(Request.Run run, MemoryReservation reservation) {
    long start = System.nanoTime();
    var result = new Result(service.budget());
    Reply<Response> reply =
        (summary, failure) -> {
          reservation.set(0);
          result.end(summary, failure);
        };
    if (open == null) {
      runAlone(run, result, reply);
    } else {
      runInside(open, run, result, reply);
    }
    results.put(++latestResult, result);
    return result
        .supply(Long.MAX_VALUE, link.loop())
        .thenApply(
            _ -> {
              long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
              Map<String, Object> metadata =
                  new HashMap<>(Map.of("fields", result.columns(), "t_first", millis));
              if (open != null) {
                metadata.put("qid", latestResult);
              }
              return Response.success(metadata);
            });
  }

  CompletableFuture<Response> pull(Request.Pull pull) {
    long id = pull.resultId() == Request.Pull.UNSTATED ? latestResult : pull.resultId();
    Result result = results.get(id);
    if (result == null) {
      throw Status.invalid("There is no such result to take records from.");
    }
    return Fetch.start(result, pull, link)
        .thenApply(
            response -> {
              if (result.isDelivered()) {
                results.remove(id);
                result.close();
              }
              return response;
            });
  }

  CompletableFuture<Response> begin(ExtraFields extras) {
    requireIdle("BEGIN");
    TransactionConfig config = TransactionConfig.of(extras, greeting);
    Access access = config.target().access(caller.login().role());
    var begun = new CompletableFuture<Rows>();
    Transaction transaction =
        service.dispatcher().begin(access, caller, config.timeoutMillis(), Reply.to(begun));
    open = new Open(transaction, config);
    latestResult = -1;
    return begun.thenApplyAsync(_ -> Response.success(Map.of()), link.onLoop());
  }

  CompletableFuture<Response> end(boolean commits) {
    if (open == null) {
      throw Status.invalid("There is no transaction to end.");
    }
    var ended = new CompletableFuture<Rows>();
    open.transaction.end(commits, Reply.to(ended));
    open = null;
    dropResults(commits ? Result::discard : Result::close);
    return ended.thenApplyAsync(
        _ -> Response.success(commits ? Map.of("bookmark", Product.BOOKMARK) : Map.of()),
        link.onLoop());
  }

  /** A single server names the address that was dialled, and a member first finds its leader. */
  CompletableFuture<Response> route(Request.Route route, String ownAddress) {
    requireIdle("ROUTE");
    String dialled = route.context().text("address", ownAddress);
    String database = TransactionConfig.of(route.extras(), greeting).target().database();
    // Drivers file a table under its name. With none, the next session that names no database still
    // finds the routers, and does not depend on the member that was dialled.
    boolean staysUnnamed = service.cluster().isPresent() && route.extras().text("db", "").isEmpty();
    return service
        .cluster()
        .map(
            cluster ->
                cluster.current().thenApplyAsync(_ -> RoutingTable.of(cluster), link.onLoop()))
        .orElseGet(() -> completedFuture(RoutingTable.of(dialled)))
        .thenApply(table -> table.response(staysUnnamed ? null : database));
  }

  /** Drops the results, and rolls back the transaction. */
  CompletableFuture<Response> reset() {
    dropResults(Result::close);
    return open == null ? completedFuture(Response.success(Map.of())) : end(false);
  }

  boolean hasResults() {
    return !results.isEmpty();
  }

  void requireCurrentLogin() {
    try {
      caller.login().requireCurrent();
    } catch (CallException ended) {
      throw Status.exact(ended.code(), Status.LOGIN_ENDED, String.valueOf(ended.getMessage()));
    }
  }

  void requireIdle(String message) {
    if (open != null || hasResults()) {
      throw Status.invalid(message + " cannot be sent while a transaction or a result is open.");
    }
  }

  private void runAlone(Request.Run run, Result result, Reply<Response> reply) {
    requireIdle("RUN");
    TransactionConfig config = TransactionConfig.of(run.extras(), greeting);
    Function<ServedStatement, Call<Response>> call =
        statement ->
            call(
                work(
                    statement,
                    run,
                    config,
                    it -> new RecordWriter(it, version, result, config, true)),
                result,
                config.timeoutMillis());
    ServedCypher cypher = service.procedures().cypher();
    ServedStatement known = config.target().find(cypher, run.text());
    if (known != null) {
      service.dispatcher().submit(call.apply(known), reply);
    } else {
      service
          .dispatcher()
          .compile(
              ServedCypher.NAME,
              () -> call.apply(config.target().prepare(cypher, run.text(), run.parameters())),
              reply);
    }
  }

  private void runInside(Open inside, Request.Run run, Result result, Reply<Response> reply) {
    if (results.size() >= MOST_OPEN_RESULTS) {
      throw Status.invalid(
          "A transaction can have %s unread results. Read or discard some."
              .formatted(MOST_OPEN_RESULTS));
    }
    Result previous = results.get(latestResult);
    if (previous != null) {
      previous.finishUnread();
    }
    inside.transaction.compile(
        ServedCypher.NAME, () -> call(workInside(inside, run, result), result, 0), reply);
  }

  /** For the transaction's thread. */
  private Work<Response> workInside(Open inside, Request.Run run, Result result) {
    TransactionConfig config = inside.config;
    ServedStatement statement =
        config.target().prepare(service.procedures().cypher(), run.text(), run.parameters());
    return work(statement, run, config, it -> new RecordWriter(it, version, result, config, false));
  }

  private <T> Work<T> work(
      ServedStatement statement,
      Request.Run run,
      TransactionConfig config,
      Function<StatementRun, ResultWriter<T>> writers) {
    return config.target().admit(statement.work(run.parameters(), service.limits(), writers));
  }

  private Call<Response> call(Work<Response> work, Result result, long timeoutMillis) {
    return new Call<>(
        work.runBy(caller.login()),
        caller,
        timeoutMillis,
        () -> result.isClosed() || link.isInterrupted().getAsBoolean());
  }

  private void dropResults(Consumer<Result> how) {
    results.values().forEach(how);
    results.clear();
  }
}
