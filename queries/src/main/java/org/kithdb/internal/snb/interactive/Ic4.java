package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * IC4: tags that a person's friends first posted about in a period.
 *
 * <p>Counts the friends' tags in the period, then strikes out those that they used before it, while
 * any is left.
 */
public final class Ic4 {
  /** The start person and the period. */
  public record Parameters(long personId, long startDate, int durationDays) {}

  /** A new tag, and the period's posts that bear it. */
  public record Row(String tagName, int postCount) {}

  /** The operation, as {@code ic4}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic4",
          "Tags that a person's friends first posted about in a period",
          Parameters.class,
          Row.class,
          schema -> new Ic4(schema)::run);

  private static final int LIMIT = 10;

  private final Persons persons;
  private final Tags tags;
  private final Adjacency postTags;
  private final int tagField;

  private Ic4(Schema schema) {
    persons = new Persons(schema);
    tags = new Tags(schema);
    postTags = schema.list("postTagsByDate");
    tagField = postTags.field("tag");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int person = persons.find(tx, parameters.personId());
    long start = parameters.startDate();
    long end = Dates.endOfPeriod(start, parameters.durationDays());
    Tally uses = Tally.borrow(tx, tags.table);
    EdgeCursor friends = persons.friends(tx);
    EdgeCursor used = tx.cursor(postTags);
    for (friends.seek(person); friends.next(); ) {
      for (used.seekFrom(friends.neighbour(), start); used.next() && used.key() < end; ) {
        uses.add(used.intField(tagField), 1);
      }
    }
    int left = uses.size();
    for (friends.seek(person); left > 0 && friends.next(); ) {
      used.seekBelow(friends.neighbour(), start);
      left -= strikeOutEarlier(used, uses);
    }
    TopK top = tags.mostUsed(tx, uses, LIMIT);
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      rows.add(new Row(tags.name(tx, top.row(rank)), (int) top.score(rank)));
    }
    return rows;
  }

  /** Zeroes the tags that lie before the cursor, and returns how many of them had a count. */
  private int strikeOutEarlier(EdgeCursor used, Tally uses) {
    int struck = 0;
    for (int n; (n = used.previousRun()) > 0; ) {
      for (int i = 0; (i = nextCounted(used, i, n, uses)) < n; i++) {
        uses.zero(used.intField(tagField, i));
        struck++;
      }
    }
    return struck;
  }

  /** Apart from its caller, because a loop that writes nothing compiles to a far tighter one. */
  private int nextCounted(EdgeCursor used, int from, int end, Tally uses) {
    int i = from;
    while (i < end && uses.count(used.intField(tagField, i)) == 0) {
      i++;
    }
    return i;
  }
}
