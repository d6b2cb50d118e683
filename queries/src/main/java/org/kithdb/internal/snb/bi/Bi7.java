package org.kithdb.internal.snb.bi;

import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 7: the tags that replies turn to from a given tag.
 *
 * <p>Marks the tag's messages. The threads share them, and count the tags of their unmarked
 * replies.
 */
public final class Bi7 {
  /** The tag's name. */
  public record Parameters(String tag) {}

  /** Another tag, and the replies that have it and not the given one. */
  public record Row(String relatedTagName, int count) {}

  /** The read, as {@code bi7}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi7",
          "The tags that replies turn to from a given tag",
          Parameters.class,
          Row.class,
          schema -> new Bi7(schema)::run);

  private static final int LIMIT = 100;

  private final Messages messages;
  private final Tags tags;
  private final Topics topics;

  private Bi7(Schema schema) {
    messages = new Messages(schema);
    tags = new Tags(schema);
    topics = new Topics(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet tagged = RowSet.borrow(tx, messages.table);
    tagged.addNeighbours(tx.cursor(topics.list), tags.find(tx, parameters.tag()));
    Tally uses =
        Tally.scan(tx, tags.table, tagged.size(), (view, own) -> counter(view, tagged, own));
    TopK top = tags.mostUsed(tx, uses, LIMIT);
    return IntStream.range(0, top.size())
        .mapToObj(rank -> new Row(tags.name(tx, top.row(rank)), (int) top.score(rank)))
        .toList();
  }

  private ScanWorker counter(ReadTx view, RowSet tagged, Tally uses) {
    EdgeCursor replies = view.cursor(messages.replyOf.in());
    EdgeCursor related = view.cursor(messages.hasTag.out());
    return (from, to) -> {
      for (int i = from; i < to; i++) {
        for (replies.seek(tagged.row(i)); replies.next(); ) {
          if (!tagged.contains(replies.neighbour())) {
            for (related.seek(replies.neighbour()); related.next(); ) {
              uses.add(related.neighbour(), 1);
            }
          }
        }
      }
    };
  }
}
