package org.kithdb.internal.server.bolt;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.kithdb.internal.server.work.Failures;

/** Answers one PULL or DISCARD, a batch at a time, as the statement and the socket allow. */
@SuppressWarnings("FutureReturnValueIgnored") // Each step hands its failure to the response.
final class Fetch {
  private final Result result;
  private final Link link;
  private final boolean sends;
  private final CompletableFuture<Response> response = new CompletableFuture<>();
  private long left;

  private Fetch(Result result, Request.Pull pull, Link link) {
    this.result = result;
    this.link = link;
    sends = pull.sends();
    left = pull.count();
  }

  /** Starts on the event loop, and completes there with the last records and what follows them. */
  static CompletableFuture<Response> start(Result result, Request.Pull pull, Link link) {
    if (!pull.sends() && pull.count() == Long.MAX_VALUE) {
      result.discard();
    }
    var fetch = new Fetch(result, pull, link);
    fetch.step();
    return fetch.response;
  }

  private void step() {
    try {
      if (link.isInterrupted().getAsBoolean()) {
        throw Failures.timeout();
      }
      advance(result.take(left));
    } catch (RuntimeException | Error e) {
      response.completeExceptionally(e);
    }
  }

  private void advance(RecordQueue.Taken taken) {
    left -= taken.count();
    ByteBuf records = sends ? taken.records() : Unpooled.EMPTY_BUFFER;
    Response last = result.takeSummary();
    if (last == null && left == 0) {
      last = Response.success(Map.of("has_more", true));
    }
    if (last != null) {
      response.complete(last.after(records, taken.chargedBytes()));
      return;
    }
    // Each step is a task of its own, so that the loop's other connections get their turns.
    link.sendInPart()
        .apply(new Response(records, taken.chargedBytes()))
        .thenCompose(_ -> result.supply(left, link.loop()))
        .thenRunAsync(this::step, link.loop());
  }
}
