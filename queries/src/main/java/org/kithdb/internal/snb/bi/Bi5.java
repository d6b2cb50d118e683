package org.kithdb.internal.snb.bi;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 5: the persons whose messages on a tag drew the most replies and likes.
 *
 * <p>The replies and likes of a message are the stored lengths of two lists, so none is read.
 */
public final class Bi5 {
  /** The tag's name. */
  public record Parameters(String tag) {}

  /** An author, and the totals of their messages with the tag. */
  public record Row(long personId, int replyCount, int likeCount, int messageCount, int score) {}

  /** The read, as {@code bi5}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi5",
          "The persons whose messages on a tag drew the most replies and likes",
          Parameters.class,
          Row.class,
          schema -> new Bi5(schema)::run);

  private static final int LIMIT = 100;
  private static final int REPLY_POINTS = 2;
  private static final int LIKE_POINTS = 10;

  private final Messages messages;
  private final Persons persons;
  private final Tags tags;
  private final Topics topics;
  private final Adjacency likers;

  private Bi5(Schema schema) {
    messages = new Messages(schema);
    persons = new Persons(schema);
    tags = new Tags(schema);
    topics = new Topics(schema);
    likers = schema.relation("Person", "LIKES", "Message").in();
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    Tally written = Tally.borrow(tx, persons.table);
    Tally replies = Tally.borrow(tx, persons.table);
    Tally likes = Tally.borrow(tx, persons.table);
    EdgeCursor tagged = tx.cursor(topics.list);
    for (tagged.seek(tags.find(tx, parameters.tag())); tagged.next(); ) {
      int author = tagged.intField(topics.author);
      written.add(author, 1);
      replies.add(author, tx.degree(messages.replyOf.in(), tagged.neighbour()));
      likes.add(author, tx.degree(likers, tagged.neighbour()));
    }
    TopK top = TopK.borrow(tx, LIMIT);
    for (int i = 0; i < written.size(); i++) {
      int author = written.row(i);
      int score =
          written.count(author)
              + REPLY_POINTS * replies.count(author)
              + LIKE_POINTS * likes.count(author);
      if (top.admits(score)) {
        top.offer(score, persons.id(tx, author), author);
      }
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int author = top.row(rank);
      rows.add(
          new Row(
              top.tie(rank),
              replies.count(author),
              likes.count(author),
              written.count(author),
              (int) top.score(rank)));
    }
    return rows;
  }
}
