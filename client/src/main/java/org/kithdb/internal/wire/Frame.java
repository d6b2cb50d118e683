package org.kithdb.internal.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.Consumer;

/**
 * One request or reply. A connection opens with {@link #PREFACE}, and then carries only frames.
 *
 * <pre>
 * 0          4          8      9
 * +----------+----------+------+---------
 * | length   | id       | type | body ...       big-endian; the length counts what follows it
 * +----------+----------+------+---------
 * </pre>
 *
 * A reply has its request's id. Replies may come in any order.
 *
 * @param id chosen by the client
 * @param type one of the constants here
 * @param body on the heap, so that it never needs to be released
 */
public record Frame(int id, byte type, ByteBuf body) {
  /** Three bytes that every version starts with: one that starts no HTTP request, and "KI". */
  public static final int MAGIC = 0xF7_4B_49;

  /** The protocol's version. A server refuses one that it lacks with an {@link #ERROR}. */
  public static final int VERSION = 1;

  /** The magic, and then the version. */
  public static final int PREFACE = MAGIC << Byte.SIZE | VERSION;

  /** The length, the id and the type. */
  public static final int HEADER_BYTES = 9;

  /** The id of an {@link #ERROR} that answers no request, after which the server hangs up. */
  public static final int NO_REQUEST = 0;

  /** The first request: a user's name and password, both empty for none. */
  public static final byte HELLO = 1;

  /** A time limit in milliseconds or 0, a procedure's name, and its named parameters. */
  public static final byte CALL = 2;

  /** Lists the procedures. */
  public static final byte PROCEDURES = 3;

  /** A byte, 1 to write. Calls run in that transaction until it ends. */
  public static final byte BEGIN = 4;

  /** Commits the open transaction. */
  public static final byte COMMIT = 5;

  /** Rolls back the open transaction, if there is one. */
  public static final byte ROLLBACK = 6;

  /** Success: the columns' names, and the rows. */
  public static final byte ROWS = 64;

  /** Failure: a code and a message. */
  public static final byte ERROR = 65;

  private static final int USUAL_BYTES = 256;

  /**
   * Builds a frame on the heap.
   *
   * @throws IndexOutOfBoundsException as soon as it would be larger than {@code mostBytes}
   */
  public static ByteBuf encode(int id, byte type, int mostBytes, Consumer<ByteBuf> body) {
    ByteBuf out = Unpooled.buffer(Math.min(USUAL_BYTES, mostBytes), mostBytes);
    body.accept(out.writeInt(0).writeInt(id).writeByte(type));
    return out.setInt(0, out.readableBytes() - Integer.BYTES);
  }
}
