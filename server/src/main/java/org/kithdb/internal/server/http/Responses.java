package org.kithdb.internal.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.query.QueryException;

/** Builds responses, each with the headers that keep other sites' pages from using it. */
final class Responses {
  private static final String JSON = "application/json";
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline';"
          + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none';"
          + " frame-ancestors 'none'";

  /** The body of every failure. */
  record Failure(ErrorCode code, String message) {}

  /** The body of a failure that has a place in a Cypher statement. */
  record Mistake(ErrorCode code, String message, int line, int column) {}

  private Responses() {}

  static FullHttpResponse of(String contentType, ByteBuf body) {
    var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, body);
    setHeaders(response, contentType);
    HttpUtil.setContentLength(response, body.readableBytes());
    return response;
  }

  /** The head of a success whose JSON follows in parts. */
  static HttpResponse jsonInParts(boolean chunked) {
    var response = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    setHeaders(response, JSON);
    HttpUtil.setTransferEncodingChunked(response, chunked);
    return response;
  }

  /**
   * Ends such a body after a failure: a line with the failure, which makes the whole invalid JSON,
   * so that no client can take the rows before it for all.
   */
  static ByteBuf breakOff(CallException failure) {
    return Unpooled.buffer().writeByte('\n').writeBytes(failure(failure).content()).writeByte('\n');
  }

  private static void setHeaders(HttpResponse response, String contentType) {
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, contentType)
        .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE)
        .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY)
        .set("x-content-type-options", "nosniff")
        .set("cross-origin-resource-policy", "same-origin");
  }

  static FullHttpResponse json(ByteBuf encoded) {
    return of(JSON, encoded);
  }

  static FullHttpResponse value(Object value) {
    return json(JsonWriter.value(value));
  }

  static FullHttpResponse failure(CallException failure) {
    String message = String.valueOf(failure.getMessage());
    FullHttpResponse response =
        value(
            failure.getCause() instanceof QueryException at && at.line() > 0
                ? new Mistake(failure.code(), message, at.line(), at.column())
                : new Failure(failure.code(), message));
    if (failure.code() == ErrorCode.UNAUTHENTICATED) {
      response
          .headers()
          .set(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"Kith\", charset=\"UTF-8\"");
    }
    return response.setStatus(status(failure.code()));
  }

  /** A bad request for which HTTP has a more exact status than 400. */
  static FullHttpResponse refusal(HttpResponseStatus status, String message) {
    return value(new Failure(ErrorCode.BAD_REQUEST, message)).setStatus(status);
  }

  private static HttpResponseStatus status(ErrorCode code) {
    return switch (code) {
      case BAD_REQUEST -> HttpResponseStatus.BAD_REQUEST;
      case UNAUTHENTICATED -> HttpResponseStatus.UNAUTHORIZED;
      case FORBIDDEN -> HttpResponseStatus.FORBIDDEN;
      case NOT_FOUND -> HttpResponseStatus.NOT_FOUND;
      case CONSTRAINT -> HttpResponseStatus.CONFLICT;
      case REQUEST_TOO_LARGE -> HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
      case SCHEMA, FAILED, LIMIT -> HttpResponseStatus.UNPROCESSABLE_ENTITY;
      case RATE_LIMITED -> HttpResponseStatus.TOO_MANY_REQUESTS;
      case OUTCOME_UNKNOWN, INTERNAL -> HttpResponseStatus.INTERNAL_SERVER_ERROR;
      case OVERLOADED, UNAVAILABLE -> HttpResponseStatus.SERVICE_UNAVAILABLE;
      case TIMEOUT -> HttpResponseStatus.GATEWAY_TIMEOUT;
    };
  }
}
