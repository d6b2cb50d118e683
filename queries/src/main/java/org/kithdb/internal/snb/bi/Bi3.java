package org.kithdb.internal.snb.bi;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.IndexedMessages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 3: the forums of a country with the most messages on a class's tags.
 *
 * <p>Marks the forums that the country's residents moderate. The threads then share the class's
 * tags, and keep the messages that lie in a marked forum; each message counts once.
 */
public final class Bi3 {
  /** The class, and the country of the moderators. */
  public record Parameters(String tagClass, String country) {}

  /** A forum, its moderator, and its messages with a tag of the class. */
  public record Row(
      long forumId,
      String forumTitle,
      Instant forumCreationDate,
      long personId,
      int messageCount) {}

  /** The read, as {@code bi3}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi3",
          "The forums of a country with the most messages on a class's tags",
          Parameters.class,
          Row.class,
          schema -> new Bi3(schema)::run);

  private static final int LIMIT = 20;

  private final Forums forums;
  private final IndexedMessages messages;
  private final Persons persons;
  private final Residents residents;
  private final TagClasses classes;
  private final Adjacency messagesOfTag;

  private Bi3(Schema schema) {
    forums = new Forums(schema);
    messages = new IndexedMessages(schema);
    persons = new Persons(schema);
    residents = new Residents(schema);
    classes = new TagClasses(schema);
    messagesOfTag = schema.list("messagesOfTag");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet local = moderatedBy(tx, residents.of(tx, parameters.country()));
    RowSet tags = classes.tagsOf(tx, parameters.tagClass());
    RowSet counted = RowSet.borrow(tx, messages.table);
    Tally counts = Tally.borrow(tx, forums.table);
    for (Finder finder : tx.scan(tags.size(), view -> new Finder(view, tags, local))) {
      for (int i = 0; i < finder.found.size(); i++) {
        int message = finder.found.row(i);
        if (counted.add(message)) {
          counts.add(forumOf(tx, message), 1);
        }
      }
    }
    return busiest(tx, counts);
  }

  private RowSet moderatedBy(ReadTx tx, RowSet moderators) {
    RowSet moderated = RowSet.borrow(tx, forums.table);
    EdgeCursor moderates = tx.cursor(forums.hasModerator.in());
    for (int i = 0; i < moderators.size(); i++) {
      moderated.addNeighbours(moderates, moderators.row(i));
    }
    return moderated;
  }

  private int forumOf(ReadTx tx, int message) {
    return tx.target(messages.containedIn, messages.root(tx, message));
  }

  private List<Row> busiest(ReadTx tx, Tally counts) {
    TopK top = TopK.borrow(tx, LIMIT);
    for (int i = 0; i < counts.size(); i++) {
      int forum = counts.row(i);
      if (top.admits(counts.count(forum))) {
        top.offer(counts.count(forum), forums.id(tx, forum), forum);
      }
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int forum = top.row(rank);
      rows.add(
          new Row(
              top.tie(rank),
              forums.title(tx, forum),
              Instant.ofEpochMilli(tx.getLong(forums.creationDate, forum)),
              persons.id(tx, tx.target(forums.hasModerator, forum)),
              (int) top.score(rank)));
    }
    return rows;
  }

  /** Gathers the messages of some tags that lie in the local forums. */
  private final class Finder implements ScanWorker {
    private final ReadTx view;
    private final RowSet tags;
    private final RowSet local;
    private final EdgeCursor tagged;
    private final RowSet found;

    Finder(ReadTx view, RowSet tags, RowSet local) {
      this.view = view;
      this.tags = tags;
      this.local = local;
      tagged = view.cursor(messagesOfTag);
      found = RowSet.borrow(view, messages.table);
    }

    @Override
    public void visit(int from, int to) {
      for (int tag = from; tag < to; tag++) {
        tagged.seek(tags.row(tag));
        for (int n; (n = tagged.nextRun()) > 0; ) {
          for (int i = 0; i < n; i++) {
            if (local.contains(forumOf(view, tagged.neighbour(i)))) {
              found.add(tagged.neighbour(i));
            }
          }
        }
      }
    }
  }
}
