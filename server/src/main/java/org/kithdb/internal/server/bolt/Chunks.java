package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;

/**
 * A message travels as chunks, each a 16-bit length and that many bytes. An empty chunk ends it.
 * One between messages means nothing.
 */
final class Chunks {
  private static final int MOST_BYTES = 0xFFFF;

  private Chunks() {}

  static ByteBuf write(ByteBuf out, ByteBuf message) {
    while (message.isReadable()) {
      int length = Math.min(message.readableBytes(), MOST_BYTES);
      out.writeShort(length).writeBytes(message, length);
    }
    return out.writeShort(0);
  }

  /** How many bytes {@link #write} makes of a message. */
  static long size(ByteBuf message) {
    long bytes = message.readableBytes();
    return bytes + Short.BYTES * (Math.ceilDiv(bytes, MOST_BYTES) + 1);
  }

  /** Moves past one message. */
  static void skip(ByteBuf messages) {
    for (int length; (length = messages.readUnsignedShort()) > 0; ) {
      messages.skipBytes(length);
    }
  }
}
