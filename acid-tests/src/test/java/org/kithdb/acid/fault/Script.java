package org.kithdb.acid.fault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.kithdb.Database;
import org.kithdb.Node;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/** A short history with every kind of change, and the graph that each of its prefixes leaves. */
public final class Script {
  /** The number of commits. */
  public static final int COMMITS = 9;

  /** The commit that does not fit into the first log file. */
  public static final int LARGE_COMMIT = 7;

  /** A low size limit, which makes opening cheaper. */
  public static final Options OPTIONS = Options.defaults().withSizeLimit(64 << 20);

  private static final Pattern FOLLOWING =
      Pattern.node("fan", "User").and("star", "User").edge("edge", "fan", "FOLLOWS", "star");
  private static final String LARGE_TEXT = "0123456789".repeat(110_000);
  private static final List<Contents> PREFIXES = prefixes();

  private Script() {}

  /** Makes the commits after the database's latest, up to and including {@code last}. */
  public static void advance(Database database, int last) {
    while (latestCommit(database) < last) {
      database.update(Script::nextCommit);
    }
  }

  public static int latestCommit(Database database) {
    return Math.toIntExact(database.read(ReadTx::commitNumber));
  }

  /** Asserts a sound graph that is exactly what some commit in this range leaves. */
  public static void assertPrefix(Database database, int least, int most) {
    prefix(database, least, most).assertHeldBy(database);
  }

  /** As {@link #assertPrefix}, without the checker, which reads the disk and could meet a fault. */
  static void assertReads(Database database, int least, int most) {
    prefix(database, least, most).assertReadFrom(database);
  }

  private static Contents prefix(Database database, int least, int most) {
    int commit = latestCommit(database);
    assertThat(commit).as("the latest commit").isBetween(least, most);
    return PREFIXES.get(commit);
  }

  /** Makes the changes that belong to a transaction's commit number. */
  static void nextCommit(WriteTx tx) {
    switch (Math.toIntExact(tx.commitNumber())) {
      case 1 ->
          tx.declare(
              Nodes.of("User").key("id", Type.LONG).dictionary("town").extraLabel("Admin"),
              Edges.of("User", "FOLLOWS", "User").property("since", Type.INT),
              Edges.of("User", "INVITED_BY", "User").single(),
              DerivedCount.of("fans", FOLLOWING, "star"));
      case 2 -> {
        addUsers(tx, 0, 30);
        addThings(tx, 0, 40);
      }
      case 3 ->
          tx.declare(
              Nodes.of("User").property("bio", Type.STRING),
              DerivedList.of("newestFans", FOLLOWING, "fan").per("star").orderBy("edge.since"),
              new Index("Thing", "name"),
              new DerivedRoot("User", "founder", "INVITED_BY"));
      case 4 -> {
        deleteUsers(tx, 3, 11);
        addThings(tx, 40, 80);
        tx.setLabel(users(tx).label("Admin"), tx.find(users(tx), 4), true);
      }
      case 5 -> {
        setBio(tx, 5, "é".repeat(2500));
        tx.declare(Edges.of("Thing", "LINK9", "Thing"));
        tx.delete(thing(tx, 19));
        tx.delete(thing(tx, 20));
      }
      case 6 -> {
        addUsers(tx, 30, 40);
        addThings(tx, 80, 84);
      }
      case LARGE_COMMIT -> setBio(tx, 6, LARGE_TEXT);
      case 8 -> {
        deleteUsers(tx, 5, 31);
        setBio(tx, 6, "short again");
      }
      case COMMITS -> {
        tx.declare(new Index("User", "town"));
        setBio(tx, 7, "x".repeat(5000));
      }
      default -> throw new IllegalStateException("The script has ended");
    }
  }

  private static void addUsers(WriteTx tx, int from, int to) {
    NodeTable users = users(tx);
    Relation follows = tx.schema().relation("User", "FOLLOWS", "User");
    Relation invitedBy = tx.schema().relation("User", "INVITED_BY", "User");
    for (int id = from; id < to; id++) {
      int user = tx.addNode(users, id);
      tx.set(users.property("town"), user, "town " + id % 4);
      tx.setInt(follows.property("since"), tx.addEdge(follows, user, tx.find(users, 0)), -id);
      if (id > 0) {
        int host = tx.find(users, id / 2);
        tx.addEdge(invitedBy, user, host);
        tx.setInt(follows.property("since"), tx.addEdge(follows, host, user), id);
      }
    }
  }

  /**
   * Nodes with no schema. Their common properties get columns at the 64th, the rare ones stay in
   * overflow lists, and most types of edge are shared.
   */
  private static void addThings(WriteTx tx, int from, int to) {
    for (int i = from; i < to; i++) {
      Object size = i % 9 == 0 ? "unknown" : i;
      Node thing =
          tx.createNode(
              "Thing", Map.of("name", "thing " + i, "size", size, "rare" + i % 7, List.of(i)));
      tx.addLabel(thing, "Kind" + i % 3);
      tx.createEdge(thing, "LINK" + i % 10, thing(tx, i / 3), Map.of("weight", i));
    }
  }

  private static Node thing(ReadTx tx, int number) {
    return tx.findNode("Thing", "name", "thing " + number).orElseThrow();
  }

  private static void deleteUsers(WriteTx tx, long... ids) {
    for (long id : ids) {
      tx.deleteNode(users(tx), tx.find(users(tx), id));
    }
  }

  private static void setBio(WriteTx tx, long id, String text) {
    tx.set(users(tx).property("bio"), tx.find(users(tx), id), text);
  }

  private static NodeTable users(ReadTx tx) {
    return tx.schema().table("User");
  }

  private static List<Contents> prefixes() {
    List<Contents> prefixes = new ArrayList<>();
    try (Database reference = Database.inMemory()) {
      for (int commit = 0; commit <= COMMITS; commit++) {
        advance(reference, commit);
        prefixes.add(Contents.withoutIds(reference));
      }
    }
    return prefixes;
  }
}
