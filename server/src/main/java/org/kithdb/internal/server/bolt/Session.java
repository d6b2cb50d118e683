package org.kithdb.internal.server.bolt;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.net.MemoryReservation;
import org.kithdb.internal.server.spi.Limits;
import org.kithdb.internal.server.work.Access;
import org.kithdb.internal.server.work.Call;
import org.kithdb.internal.server.work.Reply;
import org.kithdb.internal.server.work.ServedCypher;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Transaction;
import org.kithdb.internal.server.work.Work;
import org.kithdb.query.QueryException;
import org.kithdb.server.Role;

/**
 * One login's statements, its open transaction and its unread results. For one event loop, on which
 * its futures complete, and one request at a time. After a failure it must be {@link #reset}.
 */
final class Session {
  private static final int MOST_OPEN_RESULTS = 128;
  private static final long ROUTE_SECONDS = 300;

  /** {@code upgrade} is null if it cannot write. */
  private record Open(
      Transaction transaction, TransactionConfig config, @Nullable WriteLockUpgrade upgrade) {}

  private record Unread(Result result, MemoryReservation reservation) {}

  private final Service service;
  private final ConflictHistory conflicts;
  private final Login login;
  private final ExtraFields greeting;
  private final Executor loop;
  private final BooleanSupplier isInterrupted;

  private final Map<Long, Unread> results = new HashMap<>();
  private long latestResult;
  private @Nullable Open open;

  Session(
      Service service,
      ConflictHistory conflicts,
      Login login,
      ExtraFields greeting,
      Executor loop,
      BooleanSupplier isInterrupted) {
    this.service = service;
    this.conflicts = conflicts;
    this.login = login;
    this.greeting = greeting;
    this.loop = loop;
    this.isInterrupted = isInterrupted;
  }

  /** Runs a statement whole. If it succeeds, {@code reservation} stays with its result. */
  CompletableFuture<Response> run(Request.Run run, MemoryReservation reservation) {
    long start = System.nanoTime();
    return (open == null ? runAlone(run, reservation) : runInside(open, run, reservation))
        .thenApplyAsync(
            result -> {
              results.put(++latestResult, new Unread(result, reservation));
              long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
              Map<String, Object> metadata =
                  new HashMap<>(Map.of("fields", result.columns, "t_first", millis));
              if (open != null) {
                metadata.put("qid", latestResult);
              }
              return Response.success(metadata);
            },
            loop);
  }

  Response pull(Request.Pull pull) {
    long id = pull.resultId() == Request.Pull.UNSTATED ? latestResult : pull.resultId();
    Unread unread = results.get(id);
    if (unread == null) {
      throw Status.invalid("There is no such result to take records from.");
    }
    Response response = unread.result.take(pull, unread.reservation);
    if (!unread.result.hasMore()) {
      results.remove(id);
    }
    return response;
  }

  CompletableFuture<Response> begin(ExtraFields extras) {
    requireIdle("BEGIN");
    TransactionConfig config = TransactionConfig.of(extras, greeting);
    // A reader's driver asks for write mode too. What writes is refused when it comes.
    boolean mayWrite = !config.onlyReads() && login.role() != Role.READER;
    var begun = new CompletableFuture<Rows>();
    Transaction transaction =
        service
            .dispatcher()
            .begin(
                mayWrite ? Access.WRITE_LATER : Access.READ,
                login.role(),
                config.timeoutMillis(),
                Reply.to(begun));
    open = new Open(transaction, config, mayWrite ? new WriteLockUpgrade(conflicts) : null);
    latestResult = -1;
    return begun.thenApplyAsync(_ -> Response.success(Map.of()), loop);
  }

  CompletableFuture<Response> end(boolean commits) {
    if (open == null) {
      throw Status.invalid("There is no transaction to end.");
    }
    var ended = new CompletableFuture<Rows>();
    open.transaction.end(commits, Reply.to(ended));
    open = null;
    dropResults();
    return ended.thenApplyAsync(
        _ -> Response.success(commits ? Map.of("bookmark", Result.BOOKMARK) : Map.of()), loop);
  }

  /** Answers with one server for every role: the one that the client dialled. */
  Response route(Request.Route route, String ownAddress) {
    requireIdle("ROUTE");
    List<String> addresses = List.of(route.context().text("address", ownAddress));
    List<Map<String, Object>> servers =
        Stream.of("ROUTE", "READ", "WRITE")
            .map(it -> Map.<String, Object>of("role", it, "addresses", addresses))
            .toList();
    String database = TransactionConfig.of(route.extras(), greeting).database();
    return Response.success(
        Map.of("rt", Map.of("ttl", ROUTE_SECONDS, "db", database, "servers", servers)));
  }

  /** Drops the results, and rolls back the transaction. */
  CompletableFuture<Response> reset() {
    dropResults();
    return open == null ? completedFuture(Response.success(Map.of())) : end(false);
  }

  boolean hasResults() {
    return !results.isEmpty();
  }

  void requireCurrentLogin() {
    try {
      login.requireCurrent();
    } catch (CallException ended) {
      throw Status.exact(ended.code(), Status.LOGIN_ENDED, String.valueOf(ended.getMessage()));
    }
  }

  void requireIdle(String message) {
    if (open != null || hasResults()) {
      throw Status.invalid(message + " cannot be sent while a transaction or a result is open.");
    }
  }

  private CompletableFuture<Result> runAlone(Request.Run run, MemoryReservation reservation) {
    requireIdle("RUN");
    TransactionConfig config = TransactionConfig.of(run.extras(), greeting);
    var done = new CompletableFuture<Result>();
    service
        .dispatcher()
        .compile(
            ServedCypher.NAME,
            () -> call(compile(run, config, true), reservation, config.timeoutMillis()),
            Reply.to(done));
    return done;
  }

  private CompletableFuture<Result> runInside(
      Open inside, Request.Run run, MemoryReservation reservation) {
    if (results.size() >= MOST_OPEN_RESULTS) {
      throw Status.invalid(
          "A transaction can have %s unread results. Read or discard some."
              .formatted(MOST_OPEN_RESULTS));
    }
    var done = new CompletableFuture<Result>();
    inside.transaction.compile(
        ServedCypher.NAME,
        () -> {
          Work<Result> work = compile(run, inside.config, false);
          return call(
              inside.upgrade == null ? work : inside.upgrade.watch(run, work), reservation, 0);
        },
        Reply.to(done));
    return done;
  }

  private Work<Result> compile(Request.Run run, TransactionConfig config, boolean commits) {
    Limits limits = service.limits();
    Work<Result> work =
        service
            .procedures()
            .cypher()
            .work(
                run.text(),
                run.parameters(),
                limits,
                (answer, buffers) -> new Result(answer, buffers, config, commits, limits));
    if (work.writes() && config.onlyReads()) {
      throw new QueryException(
          QueryException.Kind.READ_ONLY,
          "ReadOnly",
          "The statement writes, but was sent in read mode. Send it in write mode.");
    }
    return work;
  }

  private Call<Result> call(Work<Result> work, MemoryReservation reservation, long timeoutMillis) {
    Work<Result> charged =
        work.encodedBy(
            result -> {
              reservation.set(result.bytes());
              return result;
            });
    return new Call<>(charged, login.role(), timeoutMillis, isInterrupted);
  }

  private void dropResults() {
    results.values().forEach(unread -> unread.reservation.set(0));
    results.clear();
  }
}
