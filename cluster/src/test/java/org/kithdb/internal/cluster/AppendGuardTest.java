package org.kithdb.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto.AppendResult;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.util.ProtoUtils;
import org.junit.jupiter.api.Test;

class AppendGuardTest {
  private static final long LAST = 7;
  private static final AppendEntriesRequestProto APPEND =
      AppendEntriesRequestProto.newBuilder()
          .setServerRequest(
              RaftRpcRequestProto.newBuilder()
                  .setRaftGroupId(ProtoUtils.toRaftGroupIdProtoBuilder(RaftGroupId.randomId())))
          .addEntries(LogEntryProto.newBuilder().setIndex(LAST))
          .build();
  private static final AppendEntriesReplyProto CONFIRMED =
      AppendEntriesReplyProto.newBuilder()
          .setResult(AppendResult.SUCCESS)
          .setMatchIndex(LAST)
          .build();

  private final AtomicLong synced = new AtomicLong(LAST);
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private Runnable whileAppending = () -> {};

  private final RaftServer guarded =
      AppendGuard.around(
          fake(
              RaftServer.class,
              method -> {
                if (method.equals("getDivision")) {
                  return fake(
                      RaftServer.Division.class, _ -> fake(RaftLog.class, _ -> synced.get()));
                }
                if (method.equals("appendEntriesAsync")) {
                  whileAppending.run();
                }
                calls.add(method);
                return method.equals("requestVote")
                    ? null
                    : CompletableFuture.completedFuture(CONFIRMED);
              }));

  @Test
  void entriesAreConfirmedOnlyOnceTheyAreSynced() throws IOException {
    synced.set(LAST - 1);
    assertThat(guarded.appendEntriesAsync(APPEND)).isCompletedExceptionally();

    synced.set(LAST);
    assertThat(guarded.appendEntriesAsync(APPEND)).isCompletedWithValue(CONFIRMED);
  }

  @Test
  void aVoteWaitsForAnAppendThatHasBegun() throws Exception {
    var voter =
        new Thread(
            () ->
                Uncheck.get(
                    () -> guarded.requestVote(RequestVoteRequestProto.getDefaultInstance())));
    whileAppending =
        () -> {
          voter.start();
          TestCluster.await(
              "it has voted or waits",
              () -> voter.getState() == Thread.State.BLOCKED || !voter.isAlive());
        };

    guarded.appendEntriesAsync(APPEND).join();
    voter.join();

    assertThat(calls).containsExactly("appendEntriesAsync", "requestVote");
  }

  private static <T> T fake(Class<T> type, Function<String, Object> answer) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, _) -> answer.apply(method.getName())));
  }
}
