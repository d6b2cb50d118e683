package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;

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
import org.kithdb.traverse.TwoHops;

/**
 * IC6: tags that appear beside a given tag on posts from within two hops.
 *
 * <p>Starts from the tag's posts, and tests each one's author for distance.
 */
public final class Ic6 {
  /** The start person and the tag. */
  public record Parameters(long personId, String tagName) {}

  /** Another tag, and the posts that bear both. */
  public record Row(String tagName, int postCount) {}

  /** The operation, as {@code ic6}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic6",
          "Tags that appear beside a given tag on posts from within two hops",
          Parameters.class,
          Row.class,
          schema -> new Ic6(schema)::run);

  private static final int LIMIT = 10;

  private final Persons persons;
  private final Messages messages;
  private final Tags tags;
  private final Adjacency postsOfTag;
  private final int authorField;

  private Ic6(Schema schema) {
    persons = new Persons(schema);
    messages = new Messages(schema);
    tags = new Tags(schema);
    postsOfTag = schema.list("postsOfTag");
    authorField = postsOfTag.field("author");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int tag = tags.find(tx, parameters.tagName());
    if (tag == NONE) {
      return List.of();
    }
    TwoHops circle = persons.circle(tx, parameters.personId());
    circle.expect(tx.degree(postsOfTag, tag));
    Tally uses = Tally.borrow(tx, tags.table);
    EdgeCursor posts = tx.cursor(postsOfTag);
    EdgeCursor postTags = tx.cursor(messages.hasTag.out());
    for (posts.seek(tag); posts.next(); ) {
      if (circle.contains(posts.intField(authorField))) {
        for (postTags.seek(posts.neighbour()); postTags.next(); ) {
          uses.add(postTags.neighbour(), 1);
        }
      }
    }
    uses.zero(tag);
    TopK top = tags.mostUsed(tx, uses, LIMIT);
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      rows.add(new Row(tags.name(tx, top.row(rank)), (int) top.score(rank)));
    }
    return rows;
  }
}
