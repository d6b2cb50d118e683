package org.kithdb.internal.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kithdb.client.CallException;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.query.QueryException;

/** The answers of the Query API, in the media type that a request has asked for. */
record QueryEnvelope(String mediaType) implements Envelope {
  static final String TYPED_JSON = "application/vnd.neo4j.query";

  private static final Set<String> TYPES = Set.of(Responses.JSON, TYPED_JSON, TYPED_JSON + ".v1.0");

  static QueryEnvelope of(HttpRequest head) {
    return new QueryEnvelope(
        Envelope.acceptedBy(head).filter(TYPES::contains).findFirst().orElse(Responses.JSON));
  }

  /** Whether JSON of this media type spells out the type of each value. */
  static boolean isTyped(String type) {
    return type.startsWith(TYPED_JSON);
  }

  @Override
  public boolean reads(String type) {
    return TYPES.contains(type);
  }

  @Override
  public HttpResponseStatus status() {
    return HttpResponseStatus.ACCEPTED;
  }

  @Override
  public FullHttpResponse failure(CallException failure) {
    return Responses.failure(
        failureStatus(failure), mediaType, JsonWriter.value(Map.of("errors", errors(failure))));
  }

  /** Closes the rows and the data, since these clients look for late errors beside them. */
  @Override
  public HttpContent breakOff(CallException failure) {
    ByteBuf end = Unpooled.buffer();
    ByteBufUtil.writeAscii(end, "]},\"errors\":");
    return new DefaultLastHttpContent(
        end.writeBytes(JsonWriter.value(errors(failure))).writeByte('}'));
  }

  private static List<Map<String, String>> errors(CallException failure) {
    return List.of(
        Map.of("code", Status.of(failure), "message", String.valueOf(failure.getMessage())));
  }

  /** Whatever a statement did wrong is a 400, as on Neo4j. */
  private static HttpResponseStatus failureStatus(CallException failure) {
    return switch (failure.code()) {
      case CONSTRAINT, SCHEMA, FAILED, LIMIT, TIMEOUT -> HttpResponseStatus.BAD_REQUEST;
      default ->
          failure.getCause() instanceof QueryException
              ? HttpResponseStatus.BAD_REQUEST
              : Responses.status(failure.code());
    };
  }
}
