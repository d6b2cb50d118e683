package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;

/**
 * BI 2: how the use of a class's tags changed from one period of 100 days to the next.
 *
 * <p>Counts the two stretches of each tag's dated list, a run at a time.
 */
public final class Bi2 {
  /** The first period's first day, and the class. */
  public record Parameters(LocalDate date, String tagClass) {}

  /** A tag, and its messages in each period. */
  public record Row(String tagName, int countWindow1, int countWindow2, int diff) {}

  /** The read, as {@code bi2}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi2",
          "How the use of a class's tags changed between two periods",
          Parameters.class,
          Row.class,
          schema -> new Bi2(schema)::run);

  private static final int LIMIT = 100;
  private static final int WINDOW_DAYS = 100;

  private final Tags tags;
  private final TagClasses classes;
  private final Adjacency messagesOfTag;

  private Bi2(Schema schema) {
    tags = new Tags(schema);
    classes = new TagClasses(schema);
    messagesOfTag = schema.list("messagesOfTag");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    long start = Timeline.startOf(parameters.date());
    long middle = Dates.endOfPeriod(start, WINDOW_DAYS);
    long end = Dates.endOfPeriod(middle, WINDOW_DAYS);
    RowSet members = classes.tagsOf(tx, parameters.tagClass());
    int[] before = new int[members.size()];
    int[] after = new int[members.size()];
    EdgeCursor tagged = tx.cursor(messagesOfTag);
    TopK top = TopK.borrow(tx, LIMIT, (a, b) -> Text.compare(tags.name(tx, a), tags.name(tx, b)));
    for (int i = 0; i < members.size(); i++) {
      int tag = members.row(i);
      before[i] = count(tagged, tag, start, middle);
      after[i] = count(tagged, tag, middle, end);
      int diff = Math.abs(before[i] - after[i]);
      if (top.admits(diff)) {
        top.offer(diff, Text.prefix(tags.name(tx, tag)), tag, i);
      }
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int i = top.detail(rank);
      rows.add(new Row(tags.name(tx, top.row(rank)), before[i], after[i], (int) top.score(rank)));
    }
    return rows;
  }

  private static int count(EdgeCursor tagged, int tag, long from, long to) {
    int count = 0;
    tagged.seekFrom(tag, from);
    int length = tagged.nextRun();
    for (; length > 0 && tagged.key(length - 1) < to; length = tagged.nextRun()) {
      count += length;
    }
    for (int i = 0; i < length && tagged.key(i) < to; i++) {
      count++;
    }
    return count;
  }
}
