package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.query.QueryException;

/** Builds responses, each with the headers that keep other sites' pages from using it. */
final class Responses {
  static final String JSON = "application/json";

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline';"
          + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none';"
          + " frame-ancestors 'none'";

  /** The body of every failure. */
  record Failure(ErrorCode code, String message) {}

  /** The body of a failure that has a place in a Cypher statement. */
  record Mistake(ErrorCode code, String message, int line, int column) {}

  /** The body of a failure that the leader of the cluster would not have had. */
  record Misdirection(ErrorCode code, String message, String leader) {}

  private Responses() {}

  static FullHttpResponse of(String contentType, ByteBuf body) {
    var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK, body);
    setHeaders(response, contentType);
    HttpUtil.setContentLength(response, body.readableBytes());
    return response;
  }

  /** The policy of a page that has this one inline script. An import map can be no file. */
  static String policyAllowing(String script) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
      return POLICY.replace(
          "script-src 'self'",
          "script-src 'self' 'sha256-" + Base64.getEncoder().encodeToString(hash) + "'");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }

  /** The head of a success whose JSON follows in parts. */
  static HttpResponse inParts(Envelope envelope, boolean chunked) {
    var response = new DefaultHttpResponse(HttpVersion.HTTP_1_1, envelope.status());
    setHeaders(response, envelope.mediaType());
    HttpUtil.setTransferEncodingChunked(response, chunked);
    return response;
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

  static FullHttpResponse value(Object value) {
    return of(JSON, JsonWriter.value(value));
  }

  static FullHttpResponse failure(CallException failure) {
    String message = String.valueOf(failure.getMessage());
    Object body =
        failure.getCause() instanceof QueryException at && at.line() > 0
            ? new Mistake(failure.code(), message, at.line(), at.column())
            : failure
                .leader()
                .<Object>map(url -> new Misdirection(failure.code(), message, url))
                .orElse(new Failure(failure.code(), message));
    return failure(status(failure.code()), JSON, JsonWriter.value(body));
  }

  static FullHttpResponse failure(HttpResponseStatus status, String contentType, ByteBuf body) {
    FullHttpResponse response = of(contentType, body).setStatus(status);
    if (status.equals(HttpResponseStatus.UNAUTHORIZED)) {
      response
          .headers()
          .set(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"Kith\", charset=\"UTF-8\"");
    }
    return response;
  }

  static HttpResponseStatus status(ErrorCode code) {
    return switch (code) {
      case BAD_REQUEST -> HttpResponseStatus.BAD_REQUEST;
      case UNAUTHENTICATED -> HttpResponseStatus.UNAUTHORIZED;
      case FORBIDDEN -> HttpResponseStatus.FORBIDDEN;
      case NOT_FOUND -> HttpResponseStatus.NOT_FOUND;
      case CONSTRAINT, CONFLICT -> HttpResponseStatus.CONFLICT;
      case NOT_LEADER -> HttpResponseStatus.MISDIRECTED_REQUEST;
      case REQUEST_TOO_LARGE -> HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE;
      case SCHEMA, FAILED, LIMIT -> HttpResponseStatus.UNPROCESSABLE_ENTITY;
      case RATE_LIMITED -> HttpResponseStatus.TOO_MANY_REQUESTS;
      case OUTCOME_UNKNOWN, INTERNAL -> HttpResponseStatus.INTERNAL_SERVER_ERROR;
      case OVERLOADED, UNAVAILABLE -> HttpResponseStatus.SERVICE_UNAVAILABLE;
      case TIMEOUT -> HttpResponseStatus.GATEWAY_TIMEOUT;
    };
  }
}
