package org.kithdb.internal.server.http;

import static io.netty.handler.codec.http.HttpMethod.DELETE;
import static io.netty.handler.codec.http.HttpMethod.POST;

import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.server.http.QueryTransactions.Open;
import org.kithdb.internal.server.neo4j.Product;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.server.neo4j.Target;
import org.kithdb.internal.server.work.Call;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.Reply;
import org.kithdb.internal.server.work.ResultWriter;
import org.kithdb.internal.server.work.ServedCypher;
import org.kithdb.internal.server.work.ServedStatement;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.StatementRun;
import org.kithdb.internal.server.work.Work;
import org.kithdb.server.Role;

/** The routes of Neo4j's Query API, as https://neo4j.com/docs/query-api/ describes it. */
@SuppressWarnings("FutureReturnValueIgnored") // Each future ends in the request's answer.
final class QueryApi {
  static final String PREFIX = "/db/";
  static final String TEMPLATE = PREFIX + "{databaseName}/query/v2";

  private static final Pattern PATH =
      Pattern.compile(
          PREFIX + "(?<db>[^/]+)/query/v2(?<tx>/tx(?:/(?<id>[^/]+)(?<commit>/commit)?)?)?/?");
  private static final Map<String, ?> COMMITTED = Map.of("bookmarks", List.of(Product.BOOKMARK));

  private final Service service;
  private final QueryTransactions transactions;

  QueryApi(Service service) {
    this.service = service;
    transactions = new QueryTransactions(service);
  }

  Route route(String path) {
    Matcher match = PATH.matcher(path);
    if (!match.matches()) {
      throw Status.exact(
          ErrorCode.NOT_FOUND,
          Status.INVALID,
          "There is nothing at %.200s. Send statements to /db/neo4j/query/v2.".formatted(path));
    }
    String database = match.group("db");
    String id = match.group("id");
    if (match.group("tx") == null) {
      return new Route(POST, Role.READER, false, request -> runAlone(request, database));
    }
    if (id == null) {
      return new Route(POST, Role.READER, false, request -> begin(request, database));
    }
    boolean commits = match.group("commit") != null;
    return new Route(
        commits ? List.of(POST) : List.of(POST, DELETE),
        Role.READER,
        false,
        request -> resume(request, transactions.find(id, request.login(), database), commits));
  }

  private void runAlone(Request request, String database) {
    QueryBody query = read(request);
    Target target = Target.of(database, query.onlyReads());
    if (query.statement().isEmpty()) {
      throw new BindingException(
          "The body needs a statement, such as {\"statement\": \"RETURN 1\"}.");
    }
    Function<ServedStatement, Call<ByteBuf>> call =
        statement ->
            request.call(
                work(
                    statement,
                    target,
                    query,
                    run -> new QueryResultWriter(run, request, query, COMMITTED)),
                query.timeoutMillis());
    ServedStatement known = target.find(service.procedures().cypher(), query.statement());
    if (known != null) {
      service.dispatcher().submit(call.apply(known), request::finish);
    } else {
      service
          .dispatcher()
          .compile(ServedCypher.NAME, () -> call.apply(prepare(target, query)), request::finish);
    }
  }

  private void begin(Request request, String database) {
    QueryBody query = read(request);
    Target target = Target.of(database, query.onlyReads());
    request.admitWrite();
    var begun = new CompletableFuture<Rows>();
    Open open =
        transactions.begin(request.caller(), target, query.timeoutMillis(), Reply.to(begun));
    answer(request, open, runInside(open, request, query, open.description()), begun);
  }

  private void resume(Request request, Open open, boolean commits) {
    if (request.head().method().equals(DELETE)) {
      transactions.end(open, false, (_, _) -> request.answer(Responses.value(Map.of())));
      return;
    }
    QueryBody query;
    try {
      query = read(request);
      request.admitWrite();
    } catch (RuntimeException e) {
      CallException failure = Failures.explain(e);
      transactions.abort(open, failure);
      throw failure;
    }
    CompletableFuture<ByteBuf> result =
        runInside(open, request, query, commits ? COMMITTED : open.description());
    var ended = new CompletableFuture<Rows>();
    if (commits) {
      transactions.end(open, true, Reply.to(ended));
    } else {
      ended.complete(Rows.NONE);
    }
    answer(request, open, result, ended);
  }

  /** Answers with a result, once the start or the end of its transaction has succeeded too. */
  private void answer(
      Request request, Open open, CompletableFuture<ByteBuf> result, CompletableFuture<Rows> step) {
    Reply<ByteBuf> reply =
        (json, failure) -> {
          if (failure != null) {
            transactions.abort(open, failure);
          }
          request.finish(json, failure);
        };
    result.thenCombine(step, (json, _) -> json).whenComplete(reply::complete);
  }

  private CompletableFuture<ByteBuf> runInside(
      Open open, Request request, QueryBody query, Map<String, ?> last) {
    if (query.statement().isEmpty()) {
      return CompletableFuture.completedFuture(JsonWriter.value(last));
    }
    var result = new CompletableFuture<ByteBuf>();
    open.transaction()
        .compile(
            ServedCypher.NAME,
            () -> request.call(workInside(open, request, query, last), query.timeoutMillis()),
            Reply.to(result));
    return result;
  }

  /** For the transaction's thread. */
  private Work<ByteBuf> workInside(
      Open open, Request request, QueryBody query, Map<String, ?> last) {
    var target =
        new Target(open.target().database(), open.target().onlyReads() || query.onlyReads());
    ServedStatement statement = prepare(target, query);
    return work(statement, target, query, run -> new QueryResultWriter(run, request, query, last));
  }

  private ServedStatement prepare(Target target, QueryBody query) {
    return target.prepare(service.procedures().cypher(), query.statement(), query.parameters());
  }

  private <T> Work<T> work(
      ServedStatement statement,
      Target target,
      QueryBody query,
      Function<StatementRun, ResultWriter<T>> writers) {
    return target.admit(statement.work(query.parameters(), service.limits(), writers));
  }

  private static QueryBody read(Request request) {
    return QueryBody.of(request.json(), QueryEnvelope.isTyped(Envelope.typeOf(request.head())));
  }
}
