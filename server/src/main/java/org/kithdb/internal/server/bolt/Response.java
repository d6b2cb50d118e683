package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Map;

/**
 * All that answers one request.
 *
 * @param messages in chunks
 * @param chargedBytes what goes back to the budget once they are sent
 */
record Response(ByteBuf messages, long chargedBytes) {
  static final int SUCCESS = 0x70;
  static final int RECORD = 0x71;
  static final int IGNORED = 0x7E;
  static final int FAILURE = 0x7F;

  static Response success(Map<String, ?> metadata) {
    return of(Structure.of(SUCCESS, metadata));
  }

  static Response failure(String status, String message) {
    return of(Structure.of(FAILURE, Map.of("code", status, "message", message)));
  }

  static Response ignored() {
    return of(Structure.of(IGNORED));
  }

  /** This, after some records. */
  Response after(ByteBuf records, long charged) {
    return new Response(Unpooled.wrappedBuffer(records, messages), charged);
  }

  private static Response of(Structure message) {
    return new Response(
        Chunks.write(Unpooled.buffer(), PackWriter.write(Unpooled.buffer(), message)), 0);
  }
}
