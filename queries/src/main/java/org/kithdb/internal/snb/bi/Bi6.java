package org.kithdb.internal.snb.bi;

import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;

/**
 * BI 6: the persons whose messages on a tag have the most popular admirers.
 *
 * <p>The threads share the tag's authors. An admirer's popularity is the stored length of their
 * list of likes received.
 */
public final class Bi6 {
  /** The tag's name. */
  public record Parameters(String tag) {}

  /** An author, and the likes received by everyone who liked their messages with the tag. */
  public record Row(long person1Id, long authorityScore) {}

  /** The read, as {@code bi6}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi6",
          "The persons whose messages on a tag have the most popular admirers",
          Parameters.class,
          Row.class,
          schema -> new Bi6(schema)::run);

  private static final int LIMIT = 100;

  private final Persons persons;
  private final Tags tags;
  private final Topics topics;
  private final Adjacency likers;
  private final Adjacency likesReceived;

  private Bi6(Schema schema) {
    persons = new Persons(schema);
    tags = new Tags(schema);
    topics = new Topics(schema);
    likers = schema.relation("Person", "LIKES", "Message").in();
    likesReceived = schema.list("likesReceived");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    Topics.Topic topic = topics.read(tx, tags.find(tx, parameters.tag()));
    Groups authors = topic.byAuthor();
    TopK top =
        TopK.scan(tx, LIMIT, authors.size(), (view, own) -> ranker(view, topic, authors, own));
    return IntStream.range(0, top.size())
        .mapToObj(rank -> new Row(top.tie(rank), top.score(rank)))
        .toList();
  }

  private ScanWorker ranker(ReadTx view, Topics.Topic topic, Groups authors, TopK top) {
    EdgeCursor likes = view.cursor(likers);
    RowSet admirers = RowSet.borrow(view, persons.table);
    return (from, to) -> {
      for (int group = from; group < to; group++) {
        admirers.clear();
        for (int i = 0; i < authors.length(group); i++) {
          admirers.addNeighbours(likes, topic.messages[authors.value(group, i)]);
        }
        long score = popularity(view, admirers);
        if (top.admits(score)) {
          top.offer(score, persons.id(view, authors.key(group)), authors.key(group));
        }
      }
    };
  }

  private long popularity(ReadTx view, RowSet admirers) {
    long likes = 0;
    for (int i = 0; i < admirers.size(); i++) {
      likes += view.degree(likesReceived, admirers.row(i));
    }
    return likes;
  }
}
