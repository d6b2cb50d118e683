package org.kithdb.internal.snb.interactive;

import static org.kithdb.schema.Adjacency.WHOLE_GRAPH;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;
import org.kithdb.traverse.TwoHops;

/**
 * IC5: forums that people within two hops joined after a date, by their posts there.
 *
 * <p>Sums the counts that are kept on memberships. Those with no posts matter only if rows are
 * lacking.
 */
public final class Ic5 {
  /** The start person and the last instant that does not count. */
  public record Parameters(long personId, long minDate) {}

  /** A forum, and the posts that its new members wrote in it. */
  public record Row(String forumTitle, int postCount) {}

  /** The operation, as {@code ic5}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic5",
          "Forums that people within two hops joined after a date, by their posts there",
          Parameters.class,
          Row.class,
          schema -> new Ic5(schema)::run);

  private static final int LIMIT = 20;
  private static final int CACHE_LINE_BYTES = 64;

  private final Persons persons;
  private final Forums forums;
  private final Adjacency memberships;
  private final int joinerField;
  private final int forumIdField;
  private final Adjacency postingMemberships;
  private final int memberField;
  private final int postsField;

  private Ic5(Schema schema) {
    persons = new Persons(schema);
    forums = new Forums(schema);
    memberships = schema.list("membershipsByDate");
    joinerField = memberships.field("member");
    forumIdField = memberships.field("forum.id");
    postingMemberships = schema.list("postingMemberships");
    memberField = postingMemberships.field("member");
    postsField = postingMemberships.field("membership.postCount");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    TwoHops circle = persons.circle(tx, parameters.personId());
    Tally posts = countPosts(tx, circle, parameters.minDate());
    TopK top = TopK.borrow(tx, LIMIT);
    for (int i = 0; i < posts.size(); i++) {
      int forum = posts.row(i);
      int count = posts.count(forum);
      if (top.admits(count) && count > 0) {
        top.offer(count, forums.id(tx, forum), forum);
      }
    }
    if (!top.isFull()) {
      offerSilentForums(tx, circle, parameters.minDate(), posts, top);
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      rows.add(new Row(forums.title(tx, top.row(rank)), (int) top.score(rank)));
    }
    return rows;
  }

  private Tally countPosts(ReadTx tx, TwoHops circle, long minDate) {
    Tally posts = Tally.borrow(tx, forums.table);
    EdgeCursor joins = tx.cursor(postingMemberships);
    joins.seekFrom(WHOLE_GRAPH, Dates.justAfter(minDate));
    for (int n; (n = joins.nextRun()) > 0; ) {
      circle.expect(n);
      for (int i = 0; i < n; i++) {
        // Adding nothing for a stranger is cheaper than a branch that cannot be predicted.
        int share = circle.contains(joins.intField(memberField, i)) ? 1 : 0;
        posts.add(joins.neighbour(i), share * joins.intField(postsField, i));
      }
    }
    return posts;
  }

  /**
   * Reads the later memberships of all, or all memberships of the circle, whichever loads fewer
   * cache lines. The first is a run of forum ids, and the second has a date in another place each.
   */
  private void offerSilentForums(ReadTx tx, TwoHops circle, long minDate, Tally posts, TopK top) {
    RowSet offered = RowSet.borrow(tx, forums.table);
    EdgeCursor joins = tx.cursor(memberships);
    double meanMemberships = (double) tx.count(forums.hasMember) / tx.count(persons.table);
    double linesOfEach = circle.reach() * meanMemberships;
    double linesOfAll = estimateJoinsAfter(tx, joins, minDate) * Long.BYTES / CACHE_LINE_BYTES;
    if (linesOfEach < linesOfAll) {
      offerForumsOfEach(tx, circle.members(), minDate, posts, offered, top);
      return;
    }
    joins.seekFrom(WHOLE_GRAPH, Dates.justAfter(minDate));
    for (int n; (n = joins.nextRun()) > 0; ) {
      for (int i = 0; (i = nextAdmitted(joins, i, n, top)) < n; i++) {
        if (circle.contains(joins.intField(joinerField, i))) {
          offerIfSilent(joins.neighbour(i), joins.longField(forumIdField, i), posts, offered, top);
        }
      }
    }
  }

  /** Takes memberships to be spread evenly from the first date to the last. */
  private double estimateJoinsAfter(ReadTx tx, EdgeCursor joins, long date) {
    joins.seek(WHOLE_GRAPH);
    double first = joins.next() ? joins.key() : 0;
    joins.seekEnd(WHOLE_GRAPH);
    double last = joins.previous() ? joins.key() : 0;
    return tx.degree(memberships, WHOLE_GRAPH)
        * Math.clamp((last - date) / (last - first + 1), 0, 1);
  }

  /** Apart from its caller, because a loop that writes nothing compiles to a far tighter one. */
  private int nextAdmitted(EdgeCursor joins, int from, int end, TopK top) {
    int i = from;
    while (i < end && !top.admits(0, joins.longField(forumIdField, i))) {
      i++;
    }
    return i;
  }

  private void offerForumsOfEach(
      ReadTx tx, RowSet members, long minDate, Tally posts, RowSet offered, TopK top) {
    EdgeCursor joins = tx.cursor(forums.hasMember.in());
    for (int i = 0; i < members.size(); i++) {
      for (joins.seek(members.row(i)); joins.next(); ) {
        if (tx.getLong(forums.joinDate, joins.edge()) > minDate) {
          offerIfSilent(joins.neighbour(), forums.id(tx, joins.neighbour()), posts, offered, top);
        }
      }
    }
  }

  private static void offerIfSilent(int forum, long id, Tally posts, RowSet offered, TopK top) {
    if (posts.count(forum) == 0 && offered.add(forum)) {
      top.offer(0, id, forum);
    }
  }
}
