package org.kithdb.internal.snb.bi;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Dates;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.SortedRows;

/**
 * BI 11: the triangles of friendships that were made in a period, within one country.
 *
 * <p>A friendship is listed only at its lower row, so each triangle is found once.
 */
public final class Bi11 {
  /** The country, and the period with both its midnights. */
  public record Parameters(String country, LocalDate startDate, LocalDate endDate) {}

  /** The number of triangles. */
  public record Row(long count) {}

  /** The operation, as {@code bi11}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi11",
          "The triangles of friendships that were made in a period, within one country",
          Parameters.class,
          Row.class,
          schema -> new Bi11(schema)::run);

  private final Residences residences;
  private final Adjacency friendsByDate;

  private Bi11(Schema schema) {
    residences = new Residences(schema);
    friendsByDate = schema.list("friendsByDate");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet residents = residences.residentsOfCountry(tx, parameters.country());
    int[][] friends = new int[tx.rowLimit(friendsByDate.neighbours())][];
    tx.scan(
        residents.size(),
        view -> new Lister(view.cursor(friendsByDate), parameters, residents, friends));
    var triangles = new LongAdder();
    tx.scan(
        residents.size(),
        _ -> (from, to) -> triangles.add(triangles(friends, residents, from, to)));
    return List.of(new Row(triangles.sum()));
  }

  private static long triangles(int[][] friends, RowSet residents, int from, int to) {
    long count = 0;
    for (int i = from; i < to; i++) {
      int[] own = friends[residents.row(i)];
      // The highest friend can only close a triangle.
      for (int j = 0; j < own.length - 1; j++) {
        count += SortedRows.countCommon(own, friends[own[j]]);
      }
    }
    return count;
  }

  /** Gives each resident an ascending list of the friends who count. */
  private static final class Lister implements ScanWorker {
    private final EdgeCursor dated;
    private final long start;
    private final long end;
    private final RowSet residents;
    private final int[][] friends;
    private int[] found = new int[64];

    Lister(EdgeCursor dated, Parameters parameters, RowSet residents, int[][] friends) {
      this.dated = dated;
      this.residents = residents;
      this.friends = friends;
      start = Dates.midnight(parameters.startDate());
      end = Dates.midnight(parameters.endDate());
    }

    @Override
    public void visit(int from, int to) {
      for (int i = from; i < to; i++) {
        friends[residents.row(i)] = higherFriends(residents.row(i));
      }
    }

    private int[] higherFriends(int person) {
      int count = 0;
      for (dated.seekFrom(person, start); dated.next() && dated.key() <= end; ) {
        if (count == found.length) {
          found = Arrays.copyOf(found, 2 * count);
        }
        int friend = dated.neighbour();
        found[count] = friend;
        count += friend > person ? residents.count(friend) : 0;
      }
      Arrays.sort(found, 0, count);
      return Arrays.copyOf(found, count);
    }
  }
}
