package org.kithdb.internal.snb.bi;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.IndexedMessages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;

/**
 * BI 17: the persons whose messages on a tag were later discussed in other forums.
 *
 * <p>Lists the tag's exchanges, each a message and someone else's reply. The threads share the
 * tag's forums, to find the exchanges between each one's members, and then its authors, to count
 * those that followed their first message in a forum.
 */
public final class Bi17 {
  /** The tag, and the hours that must pass before a discussion starts. */
  public record Parameters(String tag, int delta) {}

  /** An author, and the messages that their own may have prompted. */
  public record Row(long person1Id, int messageCount) {}

  /** The read, as {@code bi17}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi17",
          "The persons whose messages on a tag were later discussed in other forums",
          Parameters.class,
          Row.class,
          schema -> new Bi17(schema)::run);

  private static final int LIMIT = 10;

  /** A message and a reply, both with the tag. It links to another with the same first author. */
  private record Exchange(
      int message, long date, int forum, int replier, @Nullable Exchange next) {}

  private final Forums forums;
  private final IndexedMessages messages;
  private final Persons persons;
  private final Tags tags;
  private final Topics topics;

  private Bi17(Schema schema) {
    forums = new Forums(schema);
    messages = new IndexedMessages(schema);
    persons = new Persons(schema);
    tags = new Tags(schema);
    topics = new Topics(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    var spread =
        new Spread(
            tx, tags.find(tx, parameters.tag()), Duration.ofHours(parameters.delta()).toMillis());
    tx.scan(spread.byForum.size(), spread::matcher);
    TopK top = TopK.scan(tx, LIMIT, spread.byAuthor.size(), spread::ranker);
    return IntStream.range(0, top.size())
        .mapToObj(rank -> new Row(top.tie(rank), (int) top.score(rank)))
        .toList();
  }

  /** What the threads of one call share. */
  private final class Spread {
    final Groups byForum;
    final Groups byAuthor;
    private final Topics.Topic topic;
    private final long delay;
    private final @Nullable Exchange[] startedBy;

    /** For an author's first message in a forum, the exchanges of its members elsewhere. */
    private final Exchange[] @Nullable [] echoes;

    Spread(ReadTx tx, int tag, long delay) {
      this.delay = delay;
      topic = topics.read(tx, tag);
      int[] forumOf = new int[topic.size];
      Arrays.setAll(
          forumOf, i -> tx.target(messages.containedIn, messages.root(tx, topic.messages[i])));
      byForum = Groups.of(topic.size, i -> forumOf[i]);
      byAuthor = topic.byAuthor();
      echoes = new Exchange[topic.size][];
      startedBy = new Exchange[tx.rowLimit(persons.table)];
      RowSet tagged = RowSet.borrow(tx, messages.table);
      tagged.addNeighbours(tx.cursor(topics.list), tag);
      for (int i = 0; i < topic.size; i++) {
        int parent = tx.target(messages.replyOf, topic.messages[i]);
        int author = tagged.contains(parent) ? messages.author(tx, parent) : ReadTx.NONE;
        if (author != ReadTx.NONE && author != topic.authors[i]) {
          startedBy[author] =
              new Exchange(
                  parent,
                  messages.date(tx, parent),
                  forumOf[i],
                  topic.authors[i],
                  startedBy[author]);
        }
      }
    }

    ScanWorker matcher(ReadTx view) {
      EdgeCursor memberships = view.cursor(forums.hasMember.out());
      RowSet members = RowSet.borrow(view, persons.table);
      RowSet authors = RowSet.borrow(view, persons.table);
      return (from, to) -> {
        for (int group = from; group < to; group++) {
          members.clear();
          members.addNeighbours(memberships, byForum.key(group));
          long earliest = topic.dates[byForum.value(group, 0)];
          Exchange[] found = exchangesAmong(members, byForum.key(group), earliest + delay);
          authors.clear();
          for (int i = 0; i < byForum.length(group); i++) {
            int place = byForum.value(group, i);
            if (authors.add(topic.authors[place])) {
              echoes[place] = found;
            }
          }
        }
      };
    }

    private Exchange[] exchangesAmong(RowSet members, int outside, long after) {
      var found = new ArrayList<Exchange>();
      for (int i = 0; i < members.size(); i++) {
        for (Exchange e = startedBy[members.row(i)]; e != null; e = e.next()) {
          if (members.contains(e.replier()) && e.forum() != outside && e.date() > after) {
            found.add(e);
          }
        }
      }
      return found.toArray(new Exchange[0]);
    }

    ScanWorker ranker(ReadTx view, TopK top) {
      RowSet seen = RowSet.borrow(view, messages.table);
      return (from, to) -> {
        for (int group = from; group < to; group++) {
          seen.clear();
          int count = 0;
          for (int i = 0; i < byAuthor.length(group); i++) {
            count += countPrompted(view, byAuthor.value(group, i), seen);
          }
          if (count > 0 && top.admits(count)) {
            top.offer(count, persons.id(view, byAuthor.key(group)), byAuthor.key(group));
          }
        }
      };
    }

    /** The unseen messages that follow the one at a place, in forums that its author is not in. */
    private int countPrompted(ReadTx view, int place, RowSet seen) {
      Exchange[] candidates = echoes[place];
      if (candidates == null) {
        return 0;
      }
      int count = 0;
      for (Exchange e : candidates) {
        if (e.date() > topic.dates[place] + delay
            && seen.add(e.message())
            && view.findEdge(forums.hasMember, e.forum(), topic.authors[place]) == ReadTx.NONE) {
          count++;
        }
      }
      return count;
    }
  }
}
