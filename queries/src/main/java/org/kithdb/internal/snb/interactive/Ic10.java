package org.kithdb.internal.snb.interactive;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.schema.Adjacency.WHOLE_GRAPH;

import java.time.LocalDate;
import java.time.Month;
import java.time.MonthDay;
import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Places;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;
import org.kithdb.traverse.TwoHops;

/**
 * IC10: friends of friends born around a month, by posts on a person's interests.
 *
 * <p>Takes the candidates from the list of birthdays, and scores each only while the best score
 * still open to them can make the result.
 */
public final class Ic10 {
  /** The start person and the month, from 1 to 12, on whose 21st the birthdays begin. */
  public record Parameters(long personId, int month) {}

  /** A person, scored by their posts on those interests less their other posts. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      int commonInterestScore,
      String personGender,
      String personCityName) {}

  /** The operation, as {@code ic10}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic10",
          "Friends of friends born around a month, by posts on a person's interests",
          Parameters.class,
          Row.class,
          schema -> new Ic10(schema)::run);

  private static final int LIMIT = 10;
  private static final int BOUNDARY_DAY = 21;

  /** How many tags are read between looks at the bound. */
  private static final int STRIDE = 8;

  private final Persons persons;
  private final Places places;
  private final Adjacency birthdays;
  private final Adjacency postTags;
  private final int tagField;
  private final Property postCount;
  private final Property taggedPostCount;

  private Ic10(Schema schema) {
    persons = new Persons(schema);
    places = new Places(schema);
    birthdays = schema.list("birthdays");
    postTags = schema.list("postTagsByDate");
    tagField = postTags.field("tag");
    postCount = persons.table.property("postCount");
    taggedPostCount = persons.table.property("taggedPostCount");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    int person = persons.find(tx, parameters.personId());
    TwoHops circle = TwoHops.around(tx, persons.knows, person);
    circle.expect(tx.count(persons.table) / Month.values().length);
    RowSet candidates = bornAround(tx, parameters.month(), circle);
    RowSet interests = interests(tx, person);
    EdgeCursor posts = tx.cursor(postTags);
    TopK top = TopK.borrow(tx, LIMIT);
    // Those with no tagged post come first: they cost nothing, and raise the bound for the rest.
    RowSet tagging = RowSet.borrow(tx, persons.table);
    for (int i = 0; i < candidates.size(); i++) {
      int candidate = candidates.row(i);
      if (!circle.isNeighbour(candidate)) {
        if (tx.getInt(taggedPostCount, candidate) == 0) {
          offer(tx, candidate, interests, posts, top);
        } else {
          tagging.add(candidate);
        }
      }
    }
    for (int i = 0; i < tagging.size(); i++) {
      offer(tx, tagging.row(i), interests, posts, top);
    }
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int friend = top.row(rank);
      rows.add(
          new Row(
              persons.id(tx, friend),
              persons.firstName(tx, friend),
              persons.lastName(tx, friend),
              (int) top.score(rank),
              Text.read(tx, persons.gender, friend),
              places.name(tx, persons.city(tx, friend))));
    }
    return rows;
  }

  /**
   * Everyone in the circle who was born, in any year, from the 21st of a month through the 21st of
   * the next.
   */
  private RowSet bornAround(ReadTx tx, int month, TwoHops circle) {
    if (month < 1 || month > 12) {
      throw new KithException("The month must be from 1 to 12, not %s.".formatted(month));
    }
    MonthDay lastDay = MonthDay.of(Month.of(month).plus(1), BOUNDARY_DAY);
    RowSet born = RowSet.borrow(tx, persons.table);
    EdgeCursor people = tx.cursor(birthdays);
    people.seek(WHOLE_GRAPH);
    boolean more = people.next();
    while (more) {
      // Skip to the first window that has not ended by this person's birthday.
      LocalDate birthday = LocalDate.ofEpochDay(people.key());
      LocalDate last = lastDay.atYear(birthday.getYear());
      last = last.isBefore(birthday) ? last.plusYears(1) : last;
      long end = last.toEpochDay();
      people.seekFrom(WHOLE_GRAPH, last.minusMonths(1).toEpochDay());
      while ((more = people.next()) && people.key() <= end) {
        if (circle.contains(people.neighbour())) {
          born.add(people.neighbour());
        }
      }
    }
    return born;
  }

  private RowSet interests(ReadTx tx, int person) {
    RowSet interests = RowSet.borrow(tx, persons.hasInterest.target());
    interests.addNeighbours(tx.cursor(persons.hasInterest.out()), person);
    return interests;
  }

  /** Starts as if every tagged post were of interest, and takes 2 off for each that is not. */
  private void offer(ReadTx tx, int candidate, RowSet interests, EdgeCursor posts, TopK top) {
    long score = 2L * tx.getInt(taggedPostCount, candidate) - tx.getInt(postCount, candidate);
    if (!top.admits(score)) {
      return;
    }
    int post = NONE;
    int missed = 0;
    posts.seek(candidate);
    for (int n; top.admits(score) && (n = posts.nextRun()) > 0; ) {
      for (int from = 0; from < n && top.admits(score); from += STRIDE) {
        int misses = 0;
        for (int i = from, end = Math.min(n, from + STRIDE); i < end; i++) {
          // A post's tags lie side by side. A branch on where one ends would mispredict.
          int next = posts.neighbour(i);
          int starts = ((next - post) | (post - next)) >>> 31;
          misses += starts & missed;
          missed = (missed | starts) & ~interests.count(posts.intField(tagField, i));
          post = next;
        }
        score -= 2L * misses;
      }
    }
    score -= 2L * missed;
    if (top.admits(score)) {
      top.offer(score, persons.id(tx, candidate), candidate);
    }
  }
}
