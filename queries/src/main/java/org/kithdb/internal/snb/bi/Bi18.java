package org.kithdb.internal.snb.bi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 18: the strangers with an interest in a tag who have the most friends in common.
 *
 * <p>Everyone's interested friends are listed first, so the second hop meets nobody else.
 */
public final class Bi18 {
  /** The shared interest. */
  public record Parameters(String tag) {}

  /** A recommendation. Each pair gives two, one either way round. */
  public record Row(long person1Id, long person2Id, int mutualFriendCount) {}

  /** The operation, as {@code bi18}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi18",
          "The strangers with an interest in a tag who have the most friends in common",
          Parameters.class,
          Row.class,
          schema -> new Bi18(schema)::run);

  private static final int LIMIT = 20;
  private static final Comparator<Row> ORDER =
      Comparator.comparingInt(Row::mutualFriendCount)
          .reversed()
          .thenComparingLong(Row::person1Id)
          .thenComparingLong(Row::person2Id);

  private final Persons persons;
  private final Tags tags;

  private Bi18(Schema schema) {
    persons = new Persons(schema);
    tags = new Tags(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet fans = RowSet.borrow(tx, persons.table);
    fans.addNeighbours(tx.cursor(persons.hasInterest.in()), tags.find(tx, parameters.tag()));
    var chains = new Chains(tx, fans);
    var rows = new ArrayList<Row>();
    for (Matcher matcher : tx.scan(fans.size(), view -> new Matcher(view, fans, chains))) {
      TopK top = matcher.top;
      for (int rank = 0; rank < top.size(); rank++) {
        rows.add(new Row(top.tie(rank), persons.id(tx, top.row(rank)), (int) top.score(rank)));
      }
    }
    rows.sort(ORDER);
    return rows.subList(0, Math.min(rows.size(), LIMIT));
  }

  /**
   * The fans' friendships, fan after fan. Each is linked to the previous one with the same friend,
   * so a chain holds the earlier fans who share that friend. Link 0 ends a chain.
   */
  private final class Chains {
    final int[] firstOfFan;
    final int[] fan;
    final int[] previous;

    Chains(ReadTx tx, RowSet fans) {
      firstOfFan = new int[fans.size() + 1];
      firstOfFan[0] = 1;
      for (int i = 0; i < fans.size(); i++) {
        firstOfFan[i + 1] = firstOfFan[i] + tx.degree(persons.knows.out(), fans.row(i));
      }
      fan = new int[firstOfFan[fans.size()]];
      previous = new int[fan.length];
      int[] latest = new int[tx.rowLimit(persons.table)];
      EdgeCursor friends = persons.friends(tx);
      for (int i = 0; i < fans.size(); i++) {
        int link = firstOfFan[i];
        for (friends.seek(fans.row(i)); friends.next(); link++) {
          fan[link] = fans.row(i);
          previous[link] = latest[friends.neighbour()];
          latest[friends.neighbour()] = link;
        }
      }
    }
  }

  /** Pairs each fan with the earlier ones. */
  private final class Matcher implements ScanWorker {
    final TopK top;
    private final ReadTx tx;
    private final RowSet fans;
    private final Chains chains;
    private final Tally mutual;

    Matcher(ReadTx tx, RowSet fans, Chains chains) {
      this.tx = tx;
      this.fans = fans;
      this.chains = chains;
      mutual = Tally.borrow(tx, persons.table);
      top = TopK.borrow(tx, LIMIT, (a, b) -> Long.compare(persons.id(tx, a), persons.id(tx, b)));
    }

    @Override
    public void visit(int from, int to) {
      for (int i = from; i < to; i++) {
        int first = chains.firstOfFan[i];
        int end = chains.firstOfFan[i + 1];
        if (top.admits(end - first)) {
          countMutualFriends(first, end);
          offerStrangers(fans.row(i));
        }
      }
    }

    private void countMutualFriends(int first, int end) {
      mutual.clear();
      for (int own = first; own < end; own++) {
        for (int link = chains.previous[own]; link != 0; link = chains.previous[link]) {
          mutual.add(chains.fan[link], 1);
        }
      }
    }

    private void offerStrangers(int person) {
      for (int i = 0; i < mutual.size(); i++) {
        int other = mutual.row(i);
        int count = mutual.count(other);
        if (top.admits(count) && other != person && !persons.areFriends(tx, person, other)) {
          top.offer(count, persons.id(tx, person), other);
          top.offer(count, persons.id(tx, other), person);
        }
      }
    }
  }
}
