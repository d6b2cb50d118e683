package org.kithdb.internal.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import java.util.Locale;
import java.util.stream.Stream;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;

/** How a family of routes dresses its answers: Kith's own, or those of Neo4j's Query API. */
interface Envelope {
  /**
   * Whether a body may have this media type, in lower case. Each must be one that no form can send,
   * and no script of another site without asking first.
   */
  boolean reads(String mediaType);

  /** Of a success. */
  String mediaType();

  /** Of a success. */
  HttpResponseStatus status();

  /** The whole answer for a failure. */
  FullHttpResponse failure(CallException failure);

  /**
   * Follows some rows that have left before a failure. The connection closes after it, unless it is
   * a {@link io.netty.handler.codec.http.LastHttpContent}.
   */
  HttpContent breakOff(CallException failure);

  default FullHttpResponse success(ByteBuf json) {
    return Responses.of(mediaType(), json).setStatus(status());
  }

  /** A bad request for which HTTP has a more exact status than 400. */
  default FullHttpResponse refusal(HttpResponseStatus status, String message) {
    return failure(new CallException(ErrorCode.BAD_REQUEST, message)).setStatus(status);
  }

  /** The media type of a request's body, without its parameters and in lower case. */
  static String typeOf(HttpRequest head) {
    CharSequence type = HttpUtil.getMimeType(head);
    return type == null ? "" : type.toString().strip().toLowerCase(Locale.ROOT);
  }

  /** The media types that a request's Accept headers name, in that form and in their order. */
  static Stream<String> acceptedBy(HttpRequest head) {
    return head.headers().getAll(HttpHeaderNames.ACCEPT).stream()
        .flatMap(header -> Stream.of(header.split(",")))
        .map(range -> range.split(";", 2)[0].strip().toLowerCase(Locale.ROOT));
  }
}
