package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.http.KeyedWrites.Claim;
import org.kithdb.internal.server.http.KeyedWrites.Digest;

/**
 * One request's {@code Idempotency-Key}, and its part in the {@link KeyedWrites}. A request's steps
 * follow one another, so this needs no lock.
 */
final class IdempotencyKey {
  static final String HEADER = "Idempotency-Key";
  static final int LONGEST = 255;

  private static final String REPLAYED = "Idempotent-Replayed";

  private final KeyedWrites writes;
  private final Digest key;
  private final String target;
  private final Envelope envelope;
  private boolean held;
  private boolean writing;
  private boolean batched;

  private IdempotencyKey(KeyedWrites writes, Digest key, String target, Envelope envelope) {
    this.envelope = envelope;
    this.writes = writes;
    this.key = key;
    this.target = target;
  }

  /** The key of a user's request, or null if it has none or is no POST. */
  static @Nullable IdempotencyKey of(
      HttpRequest head, String user, KeyedWrites writes, Envelope envelope) {
    List<String> keys = head.headers().getAll(HEADER);
    if (keys.isEmpty() || !head.method().equals(HttpMethod.POST)) {
      return null;
    }
    String key = keys.getFirst();
    if (keys.size() > 1 || key.isEmpty() || key.length() > LONGEST) {
      throw new CallException(
          ErrorCode.BAD_REQUEST,
          "Send one %s of 1 to %s characters, such as a UUID.".formatted(HEADER, LONGEST));
    }
    return new IdempotencyKey(
        writes,
        Digest.of(user, Unpooled.wrappedBuffer(key.getBytes(ISO_8859_1))),
        head.uri() + " " + envelope.mediaType(),
        envelope);
  }

  /**
   * Returns true if the request must run. Otherwise it gets its {@code answer} now, or {@code
   * claimAgain} runs later.
   */
  boolean claim(ByteBuf body, Consumer<FullHttpResponse> answer, Runnable claimAgain) {
    switch (writes.claim(key, Digest.of(target, body), claimAgain)) {
      case Claim.Run _ -> {
        held = true;
        return true;
      }
      case Claim.WriteLockWaiter _ -> {}
      case Claim.Replay earlier -> answer.accept(replay(earlier));
      case Claim.Mismatch _ ->
          answer.accept(
              envelope.refusal(
                  HttpResponseStatus.UNPROCESSABLE_ENTITY,
                  "This %s came with another path or body. Give each request a key of its own."
                      .formatted(HEADER)));
    }
    return false;
  }

  /** Notes that the request is a write, or refuses it. */
  void admitWrite() {
    writes.requireRoom();
    writing = true;
  }

  /** Notes that the request has begun to commit in batches, so that it must never run again. */
  void startBatches() {
    batched = true;
  }

  /** Takes the request's answer, before it is sent. */
  void settle(FullHttpResponse response) {
    if (!held) {
      return;
    }
    held = false;
    HttpResponseStatus status = response.status();
    // The last is the status of an unknown outcome. Other failures of one commit change nothing.
    if (writing
        && (batched
            || status.equals(envelope.status())
            || status.equals(HttpResponseStatus.INTERNAL_SERVER_ERROR))) {
      writes.keep(key, status.code(), response.content());
    } else {
      writes.release(key);
    }
  }

  /** Ends a request that has only read, and whose answer is not there to keep. */
  void release() {
    if (held) {
      held = false;
      writes.release(key);
    }
  }

  private FullHttpResponse replay(Claim.Replay earlier) {
    ByteBuf json = earlier.json();
    FullHttpResponse response =
        json == null
            ? lostAnswer(earlier.status())
            : envelope.success(json).setStatus(HttpResponseStatus.valueOf(earlier.status()));
    response.headers().set(REPLAYED, "true");
    return response;
  }

  /** Has the one code that does not promise that nothing has changed. */
  private FullHttpResponse lostAnswer(int status) {
    String message =
        "This request has run before and %s. There was no room to keep its answer. Read the graph."
            .formatted(status == envelope.status().code() ? "succeeded" : "may have succeeded");
    return envelope
        .failure(new CallException(ErrorCode.OUTCOME_UNKNOWN, message))
        .setStatus(HttpResponseStatus.GONE);
  }
}
