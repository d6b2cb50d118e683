package org.kithdb.internal.snb.interactive;

import java.util.ArrayList;
import java.util.List;
import org.kithdb.EdgeCursor;
import org.kithdb.ReadTx;
import org.kithdb.internal.snb.graph.Persons;
import org.kithdb.internal.snb.graph.Tags;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;
import org.kithdb.traverse.RowSet;
import org.kithdb.traverse.TopK;

/**
 * IC12: the friends who most often reply to posts with tags of a class.
 *
 * <p>Seeks each class in each friend's list of replies, and gathers tags for the winners alone.
 */
public final class Ic12 {
  /** The start person and the class, which includes its subclasses. */
  public record Parameters(long personId, String tagClassName) {}

  /** A friend, the matching tags of the posts that they answered, and their replies. */
  public record Row(
      long personId,
      String personFirstName,
      String personLastName,
      List<String> tagNames,
      int replyCount) {}

  /** The operation, as {@code ic12}. */
  public static final Procedure<Parameters, Row> PROCEDURE =
      InteractiveRead.of(
          "ic12",
          "The friends who most often reply to posts with tags of a class",
          Parameters.class,
          Row.class,
          schema -> new Ic12(schema)::run);

  private static final int LIMIT = 20;

  private final Persons persons;
  private final Tags tags;
  private final Property className;
  private final Relation isSubclassOf;
  private final Adjacency repliesByClass;
  private final int tagField;

  private Ic12(Schema schema) {
    persons = new Persons(schema);
    tags = new Tags(schema);
    className = schema.table("TagClass").property("name");
    isSubclassOf = schema.relation("TagClass", "IS_SUBCLASS_OF", "TagClass");
    repliesByClass = schema.list("repliesByTagClass");
    tagField = repliesByClass.field("tag");
  }

  private List<Row> run(ReadTx tx, Parameters parameters) {
    RowSet classes = withSubclasses(tx, parameters.tagClassName());
    EdgeCursor replies = tx.cursor(repliesByClass);
    TopK top = rankFriends(tx, persons.find(tx, parameters.personId()), classes, replies);
    RowSet topics = RowSet.borrow(tx, tags.table);
    var rows = new ArrayList<Row>(top.size());
    for (int rank = 0; rank < top.size(); rank++) {
      int friend = top.row(rank);
      rows.add(
          new Row(
              persons.id(tx, friend),
              persons.firstName(tx, friend),
              persons.lastName(tx, friend),
              tagNames(tx, friend, classes, replies, topics),
              (int) top.score(rank)));
    }
    return rows;
  }

  private RowSet withSubclasses(ReadTx tx, String name) {
    RowSet classes = RowSet.borrow(tx, className.table());
    for (int named : tx.findAll(className, name)) {
      classes.add(named);
    }
    EdgeCursor subclasses = tx.cursor(isSubclassOf.in());
    for (int i = 0; i < classes.size(); i++) {
      for (subclasses.seek(classes.row(i)); subclasses.next(); ) {
        classes.add(subclasses.neighbour());
      }
    }
    return classes;
  }

  private TopK rankFriends(ReadTx tx, int person, RowSet classes, EdgeCursor replies) {
    TopK top = TopK.borrow(tx, LIMIT);
    RowSet counted = RowSet.borrow(tx, repliesByClass.neighbours());
    EdgeCursor friends = persons.friends(tx);
    for (friends.seek(person); friends.next(); ) {
      int friend = friends.neighbour();
      counted.clear();
      for (int i = 0; i < classes.size(); i++) {
        int tagClass = classes.row(i);
        for (replies.seekFrom(friend, tagClass); replies.next() && replies.key() == tagClass; ) {
          counted.add(replies.neighbour());
        }
      }
      if (counted.size() > 0) {
        top.offer(counted.size(), persons.id(tx, friend), friend);
      }
    }
    return top;
  }

  private List<String> tagNames(
      ReadTx tx, int friend, RowSet classes, EdgeCursor replies, RowSet topics) {
    topics.clear();
    for (int i = 0; i < classes.size(); i++) {
      int tagClass = classes.row(i);
      for (replies.seekFrom(friend, tagClass); replies.next() && replies.key() == tagClass; ) {
        topics.add(replies.intField(tagField));
      }
    }
    var names = new ArrayList<String>(topics.size());
    for (int i = 0; i < topics.size(); i++) {
      names.add(tags.name(tx, topics.row(i)));
    }
    return names;
  }
}
