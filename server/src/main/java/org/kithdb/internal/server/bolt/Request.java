package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.server.neo4j.Status;

/** What a client may ask. */
sealed interface Request {
  int HELLO = 0x01;
  int GOODBYE = 0x02;
  int RESET = 0x0F;
  int RUN = 0x10;
  int BEGIN = 0x11;
  int COMMIT = 0x12;
  int ROLLBACK = 0x13;
  int DISCARD = 0x2F;
  int PULL = 0x3F;
  int TELEMETRY = 0x54;
  int ROUTE = 0x66;
  int LOGON = 0x6A;
  int LOGOFF = 0x6B;

  record Hello(ExtraFields extras) implements Request {}

  record Logon(ExtraFields extras) implements Request {}

  record Logoff() implements Request {}

  record Goodbye() implements Request {}

  record Reset() implements Request {}

  record Run(String text, Map<String, @Nullable Object> parameters, ExtraFields extras)
      implements Request {}

  /** PULL, or DISCARD: takes {@code count} records of a result. */
  record Pull(boolean sends, long count, long resultId) implements Request {
    /** As a count, all that are left; as an id, the latest result. */
    static final long UNSTATED = -1;

    static Pull of(boolean sends, ExtraFields extras) {
      long count = extras.number("n", 0);
      if (count < 1 && count != UNSTATED) {
        throw Status.invalid("The entry n must be positive, or -1 for all records.");
      }
      return new Pull(
          sends, count == UNSTATED ? Long.MAX_VALUE : count, extras.number("qid", UNSTATED));
    }
  }

  record Begin(ExtraFields extras) implements Request {}

  /** COMMIT, or ROLLBACK. */
  record End(boolean commits) implements Request {}

  record Route(ExtraFields context, ExtraFields extras) implements Request {}

  record Telemetry(long api) implements Request {}

  /** Reads one message, or throws a {@link CallException}. */
  static Request read(ByteBuf body, Version version) {

    Structure it = PackReader.message(body, version);
    it.requireFields(fieldCount(it.tag(), version));
    return switch (it.tag()) {
      case HELLO -> new Hello(new ExtraFields(it.map(0)));
      case LOGON -> new Logon(new ExtraFields(it.map(0)));
      case LOGOFF -> new Logoff();
      case GOODBYE -> new Goodbye();
      case RESET -> new Reset();
      case RUN -> new Run(it.text(0), it.map(1), new ExtraFields(it.map(2)));
      case PULL, DISCARD -> Pull.of(it.tag() == PULL, new ExtraFields(it.map(0)));
      case BEGIN -> new Begin(new ExtraFields(it.map(0)));
      case COMMIT, ROLLBACK -> new End(it.tag() == COMMIT);
      case ROUTE ->
          new Route(
              new ExtraFields(it.map(0)),
              new ExtraFields(
                  version.hasRouteExtras()
                      ? it.map(2)
                      : Collections.<String, @Nullable Object>singletonMap(
                          "db", it.fields().get(2))));
      default -> new Telemetry(it.number(0));
    };
  }

  /** Whether a body is the message with this tag and no fields. */
  static boolean is(int tag, ByteBuf body) {
    return body.readableBytes() == Short.BYTES
        && body.getUnsignedShort(body.readerIndex()) == (Marker.TINY_STRUCTURE << Byte.SIZE | tag);
  }

  private static int fieldCount(int tag, Version version) {
    boolean tooNew =
        switch (tag) {
          case LOGON, LOGOFF -> !version.hasLogon();
          case ROUTE -> !version.hasRoute();
          case TELEMETRY -> !version.hasTelemetry();
          default -> false;
        };
    if (tooNew) {
      throw Status.invalid("Bolt %s lacks the message 0x%02X.".formatted(version, tag));
    }
    return switch (tag) {
      case LOGOFF, GOODBYE, RESET, COMMIT, ROLLBACK -> 0;
      case HELLO, LOGON, PULL, DISCARD, BEGIN, TELEMETRY -> 1;
      case RUN, ROUTE -> 3;
      default -> throw Status.invalid("No message has the tag 0x%02X.".formatted(tag));
    };
  }
}
