package org.kithdb.internal.server.http;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpResponseStatus;
import org.kithdb.client.CallException;

/** The answers of Kith's own routes. */
enum KithEnvelope implements Envelope {
  INSTANCE;

  @Override
  public boolean reads(String mediaType) {
    return mediaType.equals(Responses.JSON);
  }

  @Override
  public String mediaType() {
    return Responses.JSON;
  }

  @Override
  public HttpResponseStatus status() {
    return HttpResponseStatus.OK;
  }

  @Override
  public FullHttpResponse failure(CallException failure) {
    return Responses.failure(failure);
  }

  /**
   * A line with the failure makes the whole invalid JSON, and the last chunk is withheld, so that
   * no client can take the rows before it for all.
   */
  @Override
  public HttpContent breakOff(CallException failure) {
    return new DefaultHttpContent(
        Unpooled.buffer().writeByte('\n').writeBytes(failure(failure).content()).writeByte('\n'));
  }
}
