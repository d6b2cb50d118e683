package org.kithdb.internal.bench.workload;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import org.agrona.collections.Long2LongHashMap;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins3;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Ins5;
import org.kithdb.internal.snb.interactive.Ins6;
import org.kithdb.internal.snb.interactive.Ins7;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * Deals events, in time order, to streams that depend on each other only for persons.
 *
 * <p>All that happens in a forum stays in one stream. A forum's first event, and every friendship,
 * goes to the shortest stream so far. That balances every prefix, and most runs use only a prefix.
 */
final class StreamSplit {
  private static final long UNSEEN = -1;

  private final Target loaded;
  private final long[] lengths;
  private final Long2LongHashMap streamOfForum = new Long2LongHashMap(UNSEEN);
  private final Long2LongHashMap streamOfMessage = new Long2LongHashMap(UNSEEN);

  private final Map<Long, CompletableFuture<? extends List<? extends Record>>> asked =
      new HashMap<>();

  /** Asks {@code loaded} for the forum of each message that is older than the streams. */
  StreamSplit(Target loaded, int streams) {
    this.loaded = loaded;
    this.lengths = new long[1 + streams];
  }

  /**
   * The stream for the next event.
   *
   * @throws NoSuchElementException if it refers to a message that does not exist yet
   */
  int assign(Record parameters) {
    int stream =
        switch (parameters) {
          case Ins1.Parameters _ -> Update.PERSON_STREAM;
          case Ins2.Parameters _, Ins3.Parameters _ -> ofMessage(messageIn(parameters));
          case Ins4.Parameters forum -> ofForum(forum.forumId());
          case Ins5.Parameters membership -> ofForum(membership.forumId());
          case Ins6.Parameters post -> remember(post.postId(), ofForum(post.forumId()));
          case Ins7.Parameters comment ->
              remember(comment.commentId(), ofMessage(messageIn(comment)));
          default -> shortest();
        };
    lengths[stream]++;
    return stream;
  }

  /** Starts to ask what a later event will need to know, so that a server's answers overlap. */
  void expect(Record parameters) {
    long message = messageIn(parameters);
    if (message != UNSEEN && !streamOfMessage.containsKey(message)) {
      var _ =
          asked.computeIfAbsent(
              message, id -> loaded.callAsync(Operation.IS6, new Is6.Parameters(id)));
    }
  }

  /** The message that an event likes or replies to, if any. */
  private static long messageIn(Record parameters) {
    return switch (parameters) {
      case Ins2.Parameters like -> like.postId();
      case Ins3.Parameters like -> like.commentId();
      case Ins7.Parameters comment ->
          comment.replyToPostId() == -1 ? comment.replyToCommentId() : comment.replyToPostId();
      default -> UNSEEN;
    };
  }

  private int ofForum(long forumId) {
    return (int) streamOfForum.computeIfAbsent(forumId, (long _) -> shortest());
  }

  private int ofMessage(long messageId) {
    long stream = streamOfMessage.get(messageId);
    if (stream != UNSEEN) {
      return (int) stream;
    }
    var early = asked.remove(messageId);
    // If that has failed, the call says why.
    List<? extends Record> forum =
        early != null && early.handle((_, failure) -> failure == null).join()
            ? early.join()
            : loaded.call(Operation.IS6, new Is6.Parameters(messageId));
    if (forum.isEmpty()) {
      throw new NoSuchElementException(
          "message " + messageId + " is neither in the database nor in an earlier event");
    }
    return remember(messageId, ofForum(((Is6.Row) forum.getFirst()).forumId()));
  }

  private int remember(long messageId, int stream) {
    streamOfMessage.put(messageId, stream);
    var _ = asked.remove(messageId);
    return stream;
  }

  private int shortest() {
    int shortest = Update.PERSON_STREAM + 1;
    for (int stream = shortest + 1; stream < lengths.length; stream++) {
      if (lengths[stream] < lengths[shortest]) {
        shortest = stream;
      }
    }
    return shortest;
  }
}
