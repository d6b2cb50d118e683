package org.kithdb.internal.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import java.net.SocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.internal.server.auth.Login;
import org.kithdb.internal.server.work.Call;
import org.kithdb.internal.server.work.Caller;
import org.kithdb.internal.server.work.Work;

/** A request that has been admitted, and has arrived whole. */
interface Request {
  HttpRequest head();

  SocketAddress clientAddress();

  /** The caller's, on a route that needs one. */
  Login login();

  /** That login, and its connection. */
  Caller caller();

  /** Whether the client has gone. From any thread. */
  boolean isAbandoned();

  /** The body's JSON object, as plain values. It can be taken once. */
  Map<String, @Nullable Object> json();

  /** Says that it is about to change something by other means than {@link Work}, or throws. */
  void admitWrite();

  /** Answers, from any thread. */
  void answer(FullHttpResponse response);

  /**
   * Sends a copy of the next part of a successful answer, ahead of the rest that its work will
   * give. The future completes when there is room for another.
   */
  CompletableFuture<?> answerInPart(ByteBuf json);

  /**
   * Makes work the caller's, with its own time limit or 0. The outcome must go to {@link #finish}.
   */
  Call<ByteBuf> call(Work<ByteBuf> work, long timeoutMillis);

  /** Answers with JSON, or with the rest of it, or with a failure. From any thread. */
  void finish(@Nullable ByteBuf json, @Nullable CallException failure);

  /** Runs work as the caller, and answers with the JSON that it gives. */
  void submit(Work<ByteBuf> work);

  /** As {@link #submit}, for work that takes too long to make on an event loop. */
  void compile(String name, Supplier<Work<ByteBuf>> compiler);
}
