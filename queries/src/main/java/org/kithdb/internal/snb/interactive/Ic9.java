package org.kithdb.internal.snb.interactive;

import static org.kithdb.schema.Adjacency.WHOLE_GRAPH;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.IndexedMessages;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;
import org.kithdb.traverse.TwoHops;

/**
 * IC9: the newest messages from within two hops, before a date.
 *
 * <p>Reads everyone's messages back from the date, testing each author for distance. If that comes
 * to cost as much as a search of each member's own list, it does that instead.
 */
public final class Ic9 {
  /** The start person and the first instant that does not count. */
  public record Parameters(long personId, long maxDate) {}

  /** A message and its author. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      long messageId,
      String messageContent,
      long messageCreationDate) {}

  /** The operation, as {@code ic9}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic9",
          "The newest messages from within two hops, before a date",
          Parameters.class,
          Row.class,
          schema -> new Ic9(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final IndexedMessages messages;
  private final Adjacency timeline;
  private final int authorField;

  private Ic9(Schema schema) {
    persons = new Persons(schema);
    messages = new IndexedMessages(schema);
    timeline = schema.list("timeline");
    authorField = timeline.field("author");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    TwoHops circle = persons.circle(tx, parameters.personId());
    TopK newest = messages.newest(tx, LIMIT);
    if (!scanTimeline(tx, circle, parameters.maxDate(), newest)) {
      newest.clear();
      seekEachAuthor(tx, circle.members(), parameters.maxDate(), newest);
    }
    var rows = new ArrayList<Row>(newest.size());
    for (int rank = 0; rank < newest.size(); rank++) {
      int message = newest.row(rank);
      int author = newest.detail(rank);
      rows.add(
          new Row(
              persons.id(tx, author),
              persons.firstName(tx, author),
              persons.lastName(tx, author),
              messages.id(tx, message),
              messages.text(tx, message),
              newest.score(rank)));
    }
    return rows;
  }

  /** Returns false if it gave up. */
  private boolean scanTimeline(ReadTx tx, TwoHops circle, long before, TopK newest) {
    int meanListLength = tx.count(messages.table) / Math.max(1, tx.count(persons.table));
    int stepsPerSearch = Integer.SIZE - Integer.numberOfLeadingZeros(meanListLength);
    long budget = circle.reach() * stepsPerSearch;
    EdgeCursor all = tx.cursor(timeline);
    for (all.seekBelow(WHOLE_GRAPH, before); all.previous() && newest.admits(all.key()); ) {
      if (--budget < 0) {
        return false;
      }
      int author = all.intField(authorField);
      if (circle.contains(author)) {
        newest.offer(all.key(), 0, all.neighbour(), author);
      }
    }
    return true;
  }

  private void seekEachAuthor(ReadTx tx, RowSet authors, long before, TopK newest) {
    EdgeCursor written = tx.cursor(messages.byAuthor);
    for (int i = 0; i < authors.size(); i++) {
      written.seekBelow(authors.row(i), before);
      Messages.offerNewest(written, authors.row(i), newest);
    }
  }
}
