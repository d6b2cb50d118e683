package org.kithdb.internal.snb.bi;

import java.util.concurrent.atomic.AtomicLong;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Forums;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * Ranks forums by their largest number of members from any one country.
 *
 * <p>That number is at most the forum's size, so a thread skips the members of any forum that is
 * too small for the rankings so far.
 */
final class PopularForums {
  private final Forums forums;
  private final Persons persons;
  private final Places places;
  private final Residents residents;

  PopularForums(Schema schema) {
    forums = new Forums(schema);
    persons = new Persons(schema);
    places = new Places(schema);
    residents = new Residents(schema);
  }

  /** The most popular of the forums created after a moment; ties go by id. */
  TopK createdAfter(ReadTx tx, long moment, int limit) {
    int[] countries = new int[tx.rowLimit(persons.table)];
    tx.scan(
        countries.length,
        view ->
            (from, to) -> {
              for (int person = from; person < to; person++) {
                countries[person] = residents.countryOf(view, person);
              }
            });
    TopK top = TopK.borrow(tx, limit);
    var bar = new AtomicLong();
    tx.scan(tx.rowLimit(forums.table), view -> new Ranker(view, countries, moment, limit, bar))
        .forEach(ranker -> top.offerAll(ranker.top));
    return top;
  }

  private final class Ranker implements ScanWorker {
    private final ReadTx view;
    private final int[] countries;
    private final long moment;
    private final TopK top;

    /** The best last place of any thread's ranking, which no forum below it can get into. */
    private final AtomicLong bar;

    private final EdgeCursor members;
    private final Tally byCountry;

    Ranker(ReadTx view, int[] countries, long moment, int limit, AtomicLong bar) {
      this.bar = bar;
      this.view = view;
      this.countries = countries;
      this.moment = moment;
      top = TopK.borrow(view, limit);
      members = view.cursor(forums.hasMember.out());
      byCountry = Tally.borrow(view, places.table);
    }

    @Override
    public void visit(int from, int to) {
      long least = Math.max(1, bar.get());
      for (int forum = from; forum < to; forum++) {
        int size = view.degree(forums.hasMember.out(), forum);
        if (size >= least
            && top.admits(size)
            && view.getLong(forums.creationDate, forum) > moment) {
          top.offer(popularity(forum), forums.id(view, forum), forum);
        }
      }
      if (top.isFull()) {
        bar.accumulateAndGet(top.score(top.size() - 1), Math::max);
      }
    }

    private int popularity(int forum) {
      members.seek(forum);
      for (int n; (n = members.nextRun()) > 0; ) {
        for (int i = 0; i < n; i++) {
          int country = countries[members.neighbour(i)];
          if (country != ReadTx.NONE) {
            byCountry.add(country, 1);
          }
        }
      }
      int most = 0;
      for (int i = 0; i < byCountry.size(); i++) {
        most = Math.max(most, byCountry.count(byCountry.row(i)));
      }
      byCountry.clear();
      return most;
    }
  }
}
