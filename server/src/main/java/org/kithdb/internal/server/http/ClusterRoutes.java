package org.kithdb.internal.server.http;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.POST;

import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.server.spi.Cluster;
import org.kithdb.internal.server.work.Service;
import org.kithdb.server.Role;

/** The routes that show a cluster, and change its members. */
final class ClusterRoutes {
  static final String PATH = "/v1/cluster";

  record Addition(String name, String address) {}

  record Named(String name) {}

  private final Service service;

  ClusterRoutes(Service service) {
    this.service = service;
  }

  Optional<Route> route(String path) {
    return Optional.ofNullable(
        switch (path) {
          case PATH -> new Route(GET, Role.READER, false, request -> request.answer(members()));
          case PATH + "/add" ->
              change(Addition.class, (cluster, it) -> cluster.add(it.name, it.address));
          case PATH + "/remove" -> change(Named.class, (cluster, it) -> cluster.remove(it.name));
          case PATH + "/transfer" ->
              change(Named.class, (cluster, it) -> cluster.transfer(it.name));
          default -> null;
        });
  }

  /** A member's health. Anyone may see it, so it names no address. */
  static FullHttpResponse health(Cluster cluster) {
    Cluster.Member self = cluster.self();
    boolean serves = self.role() != Cluster.State.LEADERLESS;
    Map<String, @Nullable Object> health = new LinkedHashMap<>();
    health.put("status", serves ? "ok" : "unavailable");
    health.put("member", self.name());
    health.put("role", self.role().toString());
    health.put("lag", self.lag());
    return Responses.value(health)
        .setStatus(serves ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE);
  }

  private <B extends Record> Route change(Class<B> body, BiConsumer<Cluster, B> action) {
    return new Route(
        POST,
        Role.ADMIN,
        true,
        request -> {
          B asked = RecordShape.of(body).bind(request.json());
          request.admitWrite();
          action.accept(cluster(), asked);
          request.answer(members());
        });
  }

  private FullHttpResponse members() {
    return Responses.value(
        Map.of("members", cluster().members().stream().map(ClusterRoutes::describe).toList()));
  }

  private static Map<String, @Nullable Object> describe(Cluster.Member member) {
    Map<String, @Nullable Object> fields = RecordShape.asMap(member);
    fields.put("role", member.role().toString());
    return fields;
  }

  private Cluster cluster() {
    return service
        .cluster()
        .orElseThrow(
            () ->
                new CallException(
                    ErrorCode.NOT_FOUND,
                    "This server is no member of a cluster. Start it with --member and --cluster."));
  }
}
