package org.kithdb.internal.snb.bi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.ScanWorker;
import org.kithdb.internal.snb.graph.Messages;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.internal.snb.graph.Text;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.Tally;
import org.kithdb.traverse.TopK;

/**
 * BI 10: the experts on a class's tags at some distance from a person.
 *
 * <p>Marks the country's residents at that distance. The threads share the class's tags, whose
 * lists name each message's author, and then the experts, to count the tags of the messages found.
 */
public final class Bi10 {
  /** The person, the experts' country, the class, and the distances, both included. */
  public record Parameters(
      long personId, String country, String tagClass, int minPathDistance, int maxPathDistance) {}

  /** An expert, a tag, and their messages that have both it and a tag of the class. */
  public record Row(long expertCandidatePersonId, String tagName, int messageCount) {}

  /** The read, as {@code bi10}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      BiRead.of(
          "bi10",
          "The experts on a class's tags at some distance from a person",
          Parameters.class,
          Row.class,
          schema -> new Bi10(schema)::run);

  private static final int LIMIT = 100;
  private static final Comparator<Row> ORDER =
      Comparator.comparingInt(Row::messageCount)
          .reversed()
          .thenComparing(Row::tagName, Text::compare)
          .thenComparingLong(Row::expertCandidatePersonId);

  private final Messages messages;
  private final Persons persons;
  private final Tags tags;
  private final Topics topics;
  private final Residents residents;
  private final TagClasses classes;
  private final Distances distances;

  private Bi10(Schema schema) {
    messages = new Messages(schema);
    persons = new Persons(schema);
    tags = new Tags(schema);
    topics = new Topics(schema);
    residents = new Residents(schema);
    classes = new TagClasses(schema);
    distances = new Distances(schema);
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet experts =
        distances.between(
            tx,
            persons.find(tx, parameters.personId()),
            parameters.minPathDistance(),
            parameters.maxPathDistance(),
            residents.of(tx, parameters.country()));
    if (experts.size() == 0) {
      return List.of();
    }
    RowSet subjects = classes.tagsOf(tx, parameters.tagClass());
    List<Finder> finders = tx.scan(subjects.size(), view -> new Finder(view, subjects, experts));
    var written =
        new Groups(finders.stream().flatMapToLong(finder -> finder.found.build()).toArray());
    return tx.scan(written.size(), view -> new Ranker(view, written)).stream()
        .flatMap(ranker -> ranker.best().stream())
        .sorted(ORDER)
        .limit(LIMIT)
        .toList();
  }

  /** Pairs the experts with their messages on some tags. */
  private final class Finder implements ScanWorker {
    final LongStream.Builder found = LongStream.builder();
    private final RowSet subjects;
    private final RowSet experts;
    private final EdgeCursor tagged;

    Finder(ReadTx view, RowSet subjects, RowSet experts) {
      this.subjects = subjects;
      this.experts = experts;
      tagged = view.cursor(topics.list);
    }

    @Override
    public void visit(int from, int to) {
      for (int subject = from; subject < to; subject++) {
        tagged.seek(subjects.row(subject));
        for (int n; (n = tagged.nextRun()) > 0; ) {
          for (int i = 0; i < n; i++) {
            int author = tagged.intField(topics.author, i);
            if (experts.contains(author)) {
              found.add(Groups.pair(author, tagged.neighbour(i)));
            }
          }
        }
      }
    }
  }

  /** Counts each expert's tags. Ties take two fields to settle, so it ranks whole rows. */
  private final class Ranker implements ScanWorker {
    private final ReadTx view;
    private final Groups written;
    private final EdgeCursor tagsOfMessage;
    private final Tally uses;
    private final List<Row> offered = new ArrayList<>();
    private final TopK top;

    Ranker(ReadTx view, Groups written) {
      this.view = view;
      this.written = written;
      tagsOfMessage = view.cursor(messages.hasTag.out());
      uses = Tally.borrow(view, tags.table);
      top = TopK.borrow(view, LIMIT, (a, b) -> ORDER.compare(offered.get(a), offered.get(b)));
    }

    @Override
    public void visit(int from, int to) {
      for (int group = from; group < to; group++) {
        uses.clear();
        for (int i = 0; i < written.length(group); i++) {
          for (tagsOfMessage.seek(written.value(group, i)); tagsOfMessage.next(); ) {
            uses.add(tagsOfMessage.neighbour(), 1);
          }
        }
        offerTags(persons.id(view, written.key(group)));
      }
    }

    private void offerTags(long expertId) {
      for (int i = 0; i < uses.size(); i++) {
        int count = uses.count(uses.row(i));
        if (top.admits(count)) {
          String name = tags.name(view, uses.row(i));
          offered.add(new Row(expertId, name, count));
          top.offer(count, Text.prefix(name), offered.size() - 1);
        }
      }
    }

    List<Row> best() {
      return IntStream.range(0, top.size()).mapToObj(rank -> offered.get(top.row(rank))).toList();
    }
  }
}
