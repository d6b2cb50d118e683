package org.kithdb.internal.cluster;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto.AppendResult;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.util.ProtoUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stands between the network and a Ratis server, which checks a leader's term under its lock, but
 * appends the entries after it has let go. A vote or a later leader's entries could come in
 * between.
 */
final class AppendGuard implements InvocationHandler {
  private final RaftServer server;

  /** Not the server's own lock, since an append waits for threads that need that. */
  private final Object turn = new Object();

  private AppendGuard(RaftServer server) {
    this.server = server;
  }

  static RaftServer around(RaftServer server) {
    return (RaftServer)
        Proxy.newProxyInstance(
            RaftServer.class.getClassLoader(),
            new Class<?>[] {RaftServer.class},
            new AppendGuard(server));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    Object request = arguments == null ? null : arguments[0];
    if (request instanceof RequestVoteRequestProto vote) {
      synchronized (turn) {
        return server.requestVote(vote);
      }
    }
    if (request instanceof AppendEntriesRequestProto append
        && append.getEntriesCount() > 0
        && method.getName().equals("appendEntriesAsync")) {
      return append(append);
    }
    try {
      return method.invoke(server, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Ratis confirms a second copy of some entries at once, even while it is syncing the first. */
  private CompletableFuture<AppendEntriesReplyProto> append(AppendEntriesRequestProto request)
      throws IOException {
    RaftGroupId group = ProtoUtils.toRaftGroupId(request.getServerRequest().getRaftGroupId());
    CompletableFuture<AppendEntriesReplyProto> appended;
    synchronized (turn) {
      appended = server.appendEntriesAsync(request);
    }
    return appended.thenApply(
        reply -> {
          long synced = Uncheck.get(() -> server.getDivision(group)).getRaftLog().getFlushIndex();
          if (reply.getResult() == AppendResult.SUCCESS && reply.getMatchIndex() > synced) {
            throw new IllegalStateException("They are not synced yet, so send them again.");
          }
          return reply;
        });
  }
}
