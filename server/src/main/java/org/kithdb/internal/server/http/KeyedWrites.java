package org.kithdb.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.internal.server.spi.HeapShare;

/**
 * The requests that came with an idempotency key, so that a write that is sent again runs once.
 *
 * <p>A request {@link #claim}s its key and runs, while its repeats wait. If it may have changed
 * something, its answer is kept for them. If not, the key is free again, and the next of them runs:
 * a dropped connection cancels its request, and the repeat must then take its place.
 *
 * <p>No key is forgotten within {@link #RETENTION}, since that would let a write run twice. So a
 * lack of room refuses new writes, and costs old ones only their answers.
 */
final class KeyedWrites {
  static final Duration RETENTION = Duration.ofMinutes(10);

  private static final int LARGEST_ANSWER_BYTES = 1 << 20;

  /** What a remembered key takes of the heap, at most, apart from its answer's bytes. */
  private static final int KEY_BYTES = 256;

  /** The first half of a SHA-256 hash, so that all keys and requests take the same room. */
  record Digest(long high, long low) {
    static Digest of(String name, ByteBuf content) {
      try {
        var sha = MessageDigest.getInstance("SHA-256");
        sha.update((name.length() + ":" + name).getBytes(UTF_8));
        sha.update(content.nioBuffer());
        ByteBuffer hash = ByteBuffer.wrap(sha.digest());
        return new Digest(hash.getLong(), hash.getLong());
      } catch (NoSuchAlgorithmException e) {
        throw new AssertionError("Every JVM has SHA-256.", e);
      }
    }
  }

  /** What a request must do. */
  sealed interface Claim {
    /** It has the key, and must end in {@link KeyedWrites#keep} or {@link KeyedWrites#release}. */
    record Run() implements Claim {}

    /** It is told when to claim again. */
    record WriteLockWaiter() implements Claim {}

    /** It has run before, with this answer, which is null if there was no room for it. */
    record Replay(int status, @Nullable ByteBuf json) implements Claim {}

    /** Another request has the key. */
    record Mismatch() implements Claim {}
  }

  private record Running(Digest request, List<Runnable> repeats) {}

  private record Done(Digest request, int status, long nanos) {}

  private final int mostKeys;
  private final int mostAnswerBytes;
  private final int mostWaiting;
  private final LongSupplier clock;

  private final Map<Digest, Running> running = new HashMap<>();
  private final SequencedMap<Digest, Done> done = new LinkedHashMap<>();
  private final SequencedMap<Digest, byte[]> answers = new LinkedHashMap<>();
  private long answerBytes;
  private int waiting;

  KeyedWrites(int mostWaiting) {
    this(
        HeapShare.of(16, 1_000_000 * KEY_BYTES) / KEY_BYTES,
        HeapShare.of(32, 64 << 20),
        mostWaiting,
        System::nanoTime);
  }

  KeyedWrites(int mostKeys, int mostAnswerBytes, int mostWaiting, LongSupplier clock) {
    this.mostKeys = mostKeys;
    this.mostAnswerBytes = mostAnswerBytes;
    this.mostWaiting = mostWaiting;
    this.clock = clock;
  }

  /** After a {@link Claim.Wait}, {@code claimAgain} runs once, on any thread. It must not block. */
  synchronized Claim claim(Digest key, Digest request, Runnable claimAgain) {
    forgetExpired();
    Done earlier = done.get(key);
    if (earlier != null) {
      byte[] json = answers.get(key);
      return earlier.request.equals(request)
          ? new Claim.Replay(earlier.status, json == null ? null : Unpooled.wrappedBuffer(json))
          : new Claim.Mismatch();
    }
    Running first = running.putIfAbsent(key, new Running(request, new ArrayList<>()));
    if (first == null) {
      return new Claim.Run();
    }
    if (!first.request.equals(request)) {
      return new Claim.Mismatch();
    }
    if (waiting >= mostWaiting) {
      throw new CallException(
          ErrorCode.OVERLOADED,
          "A request with this key is still running. Send it again later, with the same key.");
    }
    waiting++;
    first.repeats.add(claimAgain);
    return new Claim.WriteLockWaiter();
  }

  /** Refuses a write whose key there is no room for. Those in flight may pass the limit. */
  synchronized void requireRoom() {
    if (done.size() >= mostKeys) {
      throw new CallException(
          ErrorCode.OVERLOADED,
          "The server has reached its limit of %s writes with an idempotency key in %s minutes. Try again later."
              .formatted(mostKeys, RETENTION.toMinutes()));
    }
  }

  /** Ends a request that has changed something, or may have. */
  void keep(Digest key, int status, ByteBuf json) {
    boolean fits = json.readableBytes() <= LARGEST_ANSWER_BYTES;
    byte[] copy = fits ? ByteBufUtil.getBytes(json) : null;
    synchronized (this) {
      done.put(key, new Done(requireNonNull(running.get(key)).request, status, clock.getAsLong()));
      if (copy != null) {
        answers.put(key, copy);
        answerBytes += copy.length;
      }
      while (answerBytes > mostAnswerBytes) {
        forgetAnswer(answers.firstEntry().getKey());
      }
    }
    release(key);
  }

  /** Ends a request, and lets its repeats claim again. */
  void release(Digest key) {
    List<Runnable> repeats;
    synchronized (this) {
      repeats = requireNonNull(running.remove(key)).repeats;
      waiting -= repeats.size();
    }
    repeats.forEach(Runnable::run);
  }

  private void forgetExpired() {
    long now = clock.getAsLong();
    while (!done.isEmpty() && now - done.firstEntry().getValue().nanos > RETENTION.toNanos()) {
      forgetAnswer(done.pollFirstEntry().getKey());
    }
  }

  private void forgetAnswer(Digest key) {
    byte[] json = answers.remove(key);
    answerBytes -= json == null ? 0 : json.length;
  }
}
