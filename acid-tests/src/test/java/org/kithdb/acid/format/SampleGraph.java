package org.kithdb.acid.format;

import static org.kithdb.schema.Type.ANY;
import static org.kithdb.schema.Type.BOOLEAN;
import static org.kithdb.schema.Type.DATE;
import static org.kithdb.schema.Type.DATETIME;
import static org.kithdb.schema.Type.DOUBLE;
import static org.kithdb.schema.Type.INT;
import static org.kithdb.schema.Type.LIST;
import static org.kithdb.schema.Type.LONG;
import static org.kithdb.schema.Type.STRING;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.kithdb.Database;
import org.kithdb.Direction;
import org.kithdb.Node;
import org.kithdb.WriteTx;
import org.kithdb.query.CalendarDuration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Unique;

/** A made-up graph with every kind of declaration, value and change. Its labels share a prefix. */
final class SampleGraph {
  private static final List<Object> VALUES =
      List.of(
          false,
          true,
          Integer.MIN_VALUE,
          Long.MAX_VALUE,
          -0.0,
          -2.5e-300,
          Double.NaN,
          LocalDate.parse("1969-07-20"),
          Instant.parse("2001-09-09T01:46:40.123Z"),
          "",
          "Grüße, 世界 🌍",
          Arrays.asList(1, null, List.of("nested", 2L), List.of(), LocalTime.NOON),
          LocalTime.parse("23:59:58.123456789"),
          OffsetTime.parse("01:02:03-09:30"),
          LocalDateTime.parse("1815-12-10T04:05:06.000000007"),
          ZonedDateTime.parse("2021-10-31T02:30:00.000000001+01:00[Europe/Paris]"),
          ZonedDateTime.parse("1999-12-31T23:00+05:45"),
          new CalendarDuration(14, -3, 3_661, 5));

  /** Two have one hash code, and they lie on both sides of the longest inline string. */
  private static final List<String> NAMES = List.of("Aa", "BB", "", "7 bytes", "8 bytes!", "Ünï");

  private final Database db;
  private final String prefix;
  private final String robot;
  private final String port;
  private final String note;

  SampleGraph(Database db, String prefix) {
    this.db = db;
    this.prefix = prefix;
    robot = prefix + "Robot";
    port = prefix + "Port";
    note = prefix + "Note";
  }

  /** Declares some things before the data and some after, so that both ways of building are met. */
  void create() {
    declareTables();
    db.update(tx -> List.of("N", "Östra hamnen").forEach(code -> addPort(tx, code)));
    db.update(this::addRobots);
    db.update(this::addEdges);
    db.update(this::addNotes);
    db.declare(new Drop("index_" + robot + "_height"), new Index(robot, "team"));
    declareDerivedData();
  }

  /** Each round commits a transaction that starts with each kind of change to existing rows. */
  void change(int round) {
    db.update(tx -> tx.setProperty(robot(tx, round), "age", 90 + round));
    db.update(tx -> tx.setProperty(robot(tx, round), "name", "Renamed in round " + round));
    db.update(tx -> tx.setProperty(robot(tx, round), "built", null));
    db.update(tx -> tx.removeLabel(robot(tx, round), robot));
    db.update(tx -> tx.delete(robot(tx, round).edges(Direction.OUT, "DOCKS_AT").getFirst()));
    db.update(tx -> tx.delete(robot(tx, 100 + round)));
    db.update(tx -> tx.delete(tx.nodes(note).skip(1).findFirst().orElseThrow()));
    db.update(
        tx -> {
          Node added = tx.createNode(robot, Map.of("id", 200 + round, "team", "late"));
          tx.createEdge(added, "KNOWS", robot(tx, 0));
          tx.createEdge(added, "FOLLOWS", robot(tx, 0), Map.of("since", LocalDate.EPOCH));
          tx.addLabel(added, "Round" + round);
          Node unlabelled = tx.createNode(NodeTable.UNLABELLED, Map.of("round", round));
          tx.createEdge(unlabelled, "SEES", added, Map.of("clearly", true));
        });
  }

  /** Makes robot 0's lists B+-trees, or changes their leaves. */
  void growHub(int edges) {
    db.update(
        tx -> {
          for (int i = 0; i < edges; i++) {
            tx.createEdge(robot(tx, i % VALUES.size()), "FOLLOWS", robot(tx, 0));
          }
        });
  }

  private void declareTables() {
    db.declare(
        Nodes.of(robot)
            .key("id", LONG)
            .property("active", BOOLEAN)
            .property("age", INT)
            .property("serial", LONG)
            .property("height", DOUBLE)
            .property("built", DATE)
            .property("seen", DATETIME)
            .property("name", STRING)
            .property("callSign", STRING)
            .dictionary("team")
            .property("tags", LIST)
            .property("anything", ANY)
            .extraLabel("Pilot"),
        Nodes.of(port).key("code", STRING),
        Nodes.of(note).property("text", STRING).property("at", DATETIME).extraLabel("Pinned"),
        Edges.of(robot, "FOLLOWS", robot).property("since", DATE).dictionary("how"),
        Edges.of(robot, "KNOWS", robot).undirected().property("weight", DOUBLE),
        Edges.of(robot, "DOCKS_AT", port).single().property("berth", INT),
        Edges.of(note, "BY", robot).single(),
        Edges.of(note, "ANSWERS", note).single(),
        new Index(robot, "id"),
        new Index(robot, "age"),
        new Index(robot, "height"),
        new Index(robot, "anything"),
        new Index(robot, "name", prefix + "Names"),
        new Index("Pilot", "seen"),
        new Unique(robot, "callSign"),
        new Unique(robot, "serial", prefix + "Serials"));
  }

  private void declareDerivedData() {
    Pattern written = Pattern.node("note", note).and("author", robot).edge("note", "BY", "author");
    Pattern follows = Pattern.node("a", robot).and("b", robot).edge("follow", "a", "FOLLOWS", "b");
    db.declare(
        new DerivedRoot(note, "thread", "ANSWERS"),
        DerivedCount.of("score", written.withoutLabel("note", "Pinned"), "author")
            .plus(written.withLabel("note", "Pinned"), "author", -10),
        DerivedList.of(prefix + "Timeline", written, "note")
            .per("author")
            .orderBy("note.at")
            .inline("note.thread")
            .inline("author.serial"),
        DerivedList.of(prefix + "Fans", follows.different("a", "b").between("b.age", -1, 0), "a")
            .inline("follow"));
  }

  private void addPort(WriteTx tx, String code) {
    tx.createNode(port, Map.of("code", code));
  }

  private void addRobots(WriteTx tx) {
    for (int id = 0; id < VALUES.size(); id++) {
      Node added = tx.createNode(robot, Map.of("id", id, "anything", VALUES.get(id)));
      if (id < NAMES.size()) {
        tx.setProperty(added, "active", id % 2 == 0);
        tx.setProperty(added, "age", id % 4 - 1);
        tx.setProperty(added, "serial", (id - 1L) << 40);
        tx.setProperty(added, "height", id * 0.75);
        tx.setProperty(added, "built", LocalDate.ofEpochDay(4_000L * id - 4_000));
        tx.setProperty(added, "seen", Instant.ofEpochMilli(100_000_000_001L * (id - 1)));
        tx.setProperty(added, "name", NAMES.get(id));
        tx.setProperty(added, "callSign", "call sign " + id);
        tx.setProperty(added, "team", id % 2 == 0 ? "red" : "ultramarine");
        tx.setProperty(added, "tags", VALUES.subList(0, id));
        tx.addLabel(added, "Pilot");
      }
    }
    for (int id = 101; id <= 103; id++) {
      tx.createNode(robot, Map.of("id", id, "name", "To be deleted", "age", 1));
    }
  }

  private void addEdges(WriteTx tx) {
    List<Node> robots = tx.nodes(robot).toList();
    List<Node> ports = tx.nodes(port).toList();
    for (int i = 0; i < robots.size(); i++) {
      Node from = robots.get(i);
      Node to = robots.get(i * i % robots.size());
      tx.createEdge(from, "KNOWS", to, Map.of("weight", i / 4.0));
      tx.createEdge(from, "FOLLOWS", to, Map.of("since", LocalDate.ofEpochDay(i), "how", "radio"));
      tx.createEdge(from, "DOCKS_AT", ports.get(i % ports.size()), Map.of("berth", i));
    }
  }

  private void addNotes(WriteTx tx) {
    var notes = new Node[9];
    for (int i = 0; i < notes.length; i++) {
      String text = i == 0 ? "A long text. ".repeat(1_300) : "Note " + i;
      notes[i] = tx.createNode(note, Map.of("text", text, "at", Instant.ofEpochSecond(100 - i)));
      tx.createEdge(notes[i], "BY", robot(tx, i % 3));
      if (i > 0) {
        tx.createEdge(notes[i], "ANSWERS", notes[i / 2]);
      }
    }
    tx.addLabel(notes[7], "Pinned");
  }

  private Node robot(WriteTx tx, long id) {
    // Not by its key, which a robot that has lost its label does not hold.
    NodeTable robots = tx.schema().table(robot);
    int row =
        Listing.rows(tx, robots)
            .filter(it -> tx.getLong(robots.property("id"), it) == id)
            .findFirst()
            .orElseThrow();
    return Listing.node(tx, robots, row);
  }
}
