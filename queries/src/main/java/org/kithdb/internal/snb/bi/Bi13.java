package org.kithdb.internal.snb.bi;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.IndexedMessages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;

/**
 * BI 13: a country's zombies, who write less than a message a month, by the share of their likes
 * that come from each other.
 *
 * <p>Reads each resident's messages only until there is one for each month.
 */
public final class Bi13 {
  /** The country, and the day at whose start the time of interest ends. */
  public record Parameters(String country, LocalDate endDate) {}

  /** A zombie, and the likes of their messages. */
  public record Row(long zombieId, int zombieLikeCount, int totalLikeCount, double zombieScore) {}

  /** The read, as {@code bi13}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi13",
          "A country's inactive persons, by the share of their likes from each other",
          Parameters.class,
          Row.class,
          schema -> new Bi13(schema)::run);

  private static final int LIMIT = 100;

  private static final Comparator<Row> ORDER =
      Comparator.comparingDouble(Row::zombieScore).reversed().thenComparingLong(Row::zombieId);

  private final IndexedMessages messages;
  private final Persons persons;
  private final Residents residents;
  private final Adjacency likesReceived;

  private Bi13(Schema schema) {
    messages = new IndexedMessages(schema);
    persons = new Persons(schema);
    residents = new Residents(schema);
    likesReceived = schema.list("likesReceived");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    long end = Timeline.startOf(parameters.endDate());
    RowSet candidates = residents.of(tx, parameters.country());
    Tally zombies =
        Tally.scan(
            tx,
            persons.table,
            candidates.size(),
            (view, own) -> findZombies(view, candidates, end, own));
    Row[] rows = new Row[zombies.size()];
    tx.scan(
        rows.length,
        view -> {
          EdgeCursor likers = view.cursor(likesReceived);
          return (ScanWorker)
              (from, to) -> {
                for (int i = from; i < to; i++) {
                  rows[i] = score(view, likers, zombies.row(i), zombies, end);
                }
              };
        });
    return Arrays.stream(rows).sorted(ORDER).limit(LIMIT).toList();
  }

  private ScanWorker findZombies(ReadTx view, RowSet candidates, long end, Tally zombies) {
    EdgeCursor written = view.cursor(messages.byAuthor);
    long lastMonth = month(end);
    return (from, to) -> {
      for (int i = from; i < to; i++) {
        int person = candidates.row(i);
        long joined = view.getLong(persons.creationDate, person);
        if (joined < end) {
          written.seekFrom(person, joined);
          if (hasFewerThan(lastMonth - month(joined) + 1, written, end)) {
            zombies.add(person, 1);
          }
        }
      }
    };
  }

  /** Whether fewer than {@code bound} entries lie from the cursor to the key {@code last}. */
  private static boolean hasFewerThan(long bound, EdgeCursor entries, long last) {
    long missing = bound;
    for (int n; (n = entries.nextRun()) > 0; missing -= n) {
      if (n >= missing) {
        return entries.key((int) missing - 1) > last;
      }
    }
    return true;
  }

  private Row score(ReadTx tx, EdgeCursor likers, int zombie, Tally zombies, long end) {
    int total = 0;
    int fromZombies = 0;
    for (likers.seek(zombie); likers.next(); ) {
      total += tx.getLong(persons.creationDate, likers.neighbour()) < end ? 1 : 0;
      fromZombies += zombies.count(likers.neighbour());
    }
    return new Row(
        persons.id(tx, zombie), fromZombies, total, (double) fromZombies / Math.max(total, 1));
  }

  private static long month(long moment) {
    return Instant.ofEpochMilli(moment)
        .atOffset(ZoneOffset.UTC)
        .getLong(ChronoField.PROLEPTIC_MONTH);
  }
}
