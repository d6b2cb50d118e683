package org.kithdb.internal.server.http;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.POST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.graph.Census;
import org.kithdb.internal.server.metrics.Metrics;
import org.kithdb.internal.server.work.Failures;
import org.kithdb.internal.server.work.LatencyEstimate;
import org.kithdb.internal.server.work.Service;
import org.kithdb.internal.server.work.Work;
import org.kithdb.server.Role;

/** The server's routes. */
public final class HttpApi implements AutoCloseable {
  static final String PROCEDURE_PREFIX = "/v1/procedures/";

  private final Service service;
  private final Metrics metrics;
  private final Backups backups;
  private final Discovery discovery;
  private final QueryApi queryApi;
  private final SessionRoute sessions;
  private final ImportRoute imports;
  private final ClusterRoutes cluster;
  private final ConsoleFiles console = new ConsoleFiles();
  private final Work<Rows> describe;
  private final KeyedWrites keyedWrites;

  /** A connection has one request at a time, so the limit on connections bounds these threads. */
  private final ExecutorService chores =
      Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("kith-http-", 1).factory());

  /** Creates the routes. */
  public HttpApi(Service service, Metrics metrics, Backups backups, Discovery discovery) {
    this.discovery = discovery;
    queryApi = new QueryApi(service);
    sessions = new SessionRoute(service.logins());
    imports = new ImportRoute(service);
    cluster = new ClusterRoutes(service);
    this.service = service;
    this.metrics = metrics;
    this.backups = backups;
    keyedWrites = new KeyedWrites(service.limits().connections());
    describe =
        new Work<>(
            Work.SCHEMA,
            false,
            new LatencyEstimate(),
            (tx, _) -> Rows.of(Census.class, List.of(Census.of(tx))));
  }

  /** Adds the handlers of an HTTP connection. */
  public void addTo(ChannelPipeline pipeline) {
    HttpConnection.addTo(pipeline, service, this);
  }

  /** Refuses more work that blocks, and waits for what is running, such as a backup. */
  @Override
  public void close() {
    chores.close();
  }

  Envelope envelope(HttpRequest head) {
    return path(head.uri()).startsWith(QueryApi.PREFIX)
        ? QueryEnvelope.of(head)
        : KithEnvelope.INSTANCE;
  }

  Route route(HttpRequest head) {
    String path = path(head.uri());
    if (path.startsWith(QueryApi.PREFIX)) {
      return queryApi.route(path);
    }
    if (path.equals("/") && Discovery.isWantedBy(head)) {
      return open(() -> Responses.value(discovery.describe(head)));
    }
    if (path.startsWith(ClusterRoutes.PATH)) {
      return cluster.route(path).orElseThrow(() -> notFound(path));
    }
    if (path.startsWith(PROCEDURE_PREFIX)) {
      String name = path.substring(PROCEDURE_PREFIX.length());
      return new Route(
          POST,
          Role.READER,
          false,
          request -> run(request, service.procedures().work(name, request.json())));
    }
    return switch (path) {
      case "/health" -> open(this::health);
      case "/metrics" ->
          report(
              () ->
                  Responses.of(
                      Metrics.CONTENT_TYPE, Unpooled.copiedBuffer(metrics.scrape(), UTF_8)));
      case "/openapi.json" ->
          report(() -> Responses.value(OpenApi.of(service.procedures().signatures())));
      case CypherRoute.PATH ->
          new Route(POST, Role.READER, false, request -> CypherRoute.run(request, service));
      case SessionRoute.PATH -> sessions.route(head.method());
      case "/v1/procedures" -> report(this::procedures);
      case "/v1/schema" ->
          new Route(
              GET,
              Role.READER,
              false,
              request ->
                  request.submit(
                      describe.encodedBy(rows -> JsonWriter.value(rows.maps().getFirst()))));
      case ImportRoute.PATH -> new Route(POST, Role.WRITER, true, imports::run);
      case "/v1/backups" -> new Route(POST, Role.ADMIN, true, this::backUp);
      case "/v1/plugins/reload" -> new Route(POST, Role.ADMIN, true, this::reload);
      default -> {
        ConsoleFiles.Asset file = console.find(path).orElseThrow(() -> notFound(path));
        yield open(file::response);
      }
    };
  }

  KeyedWrites keyedWrites() {
    return keyedWrites;
  }

  void offLoop(Runnable task) {
    try {
      chores.execute(task);
    } catch (RejectedExecutionException _) {
      throw Failures.shuttingDown();
    }
  }

  private void run(Request request, Work<Rows> work) {
    request.submit(
        work.encodedBy(rows -> JsonWriter.result(Map.of("rows", rows), service.limits())));
  }

  private FullHttpResponse health() {
    return service.database().writeFailure().isPresent()
        ? Responses.failure(Failures.readOnly())
        : service
            .cluster()
            .map(ClusterRoutes::health)
            .orElseGet(() -> Responses.value(Map.of("status", "ok")));
  }

  private FullHttpResponse procedures() {
    return Responses.value(Map.of("procedures", service.procedures().signatures()));
  }

  private void backUp(Request request) {
    Backups.Backup backup = RecordShape.of(Backups.Backup.class).bind(request.json());
    request.admitWrite();
    service.dispatcher().awaitCurrent();
    backups.take(backup);
    request.answer(Responses.value(backup));
  }

  private void reload(Request request) {
    request.admitWrite();
    service.procedures().reload();
    request.answer(procedures());
  }

  private static Route open(Supplier<FullHttpResponse> response) {
    return new Route(GET, null, false, request -> request.answer(response.get()));
  }

  private static Route report(Supplier<FullHttpResponse> response) {
    return new Route(GET, Role.READER, true, request -> request.answer(response.get()));
  }

  private static String path(String target) {
    try {
      return requireNonNullElse(new URI(target).getPath(), "");
    } catch (URISyntaxException e) {
      throw new CallException(
          ErrorCode.BAD_REQUEST, "The address is malformed: " + e.getReason() + ".");
    }
  }

  private static CallException notFound(String path) {
    return new CallException(
        ErrorCode.NOT_FOUND,
        "There is nothing at %.200s. See /openapi.json for the paths.".formatted(path));
  }
}
