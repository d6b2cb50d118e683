package org.kithdb.internal.engine;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.CheckReport;
import org.kithdb.Database;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;

/** Breaks one thing at a time behind the engine's back, in a graph that was sound. */
class CheckerTest {
  private static final int A = 0;
  private static final int B = 1;
  private static final int C = 2;
  private static final int DELETED = 3;
  private static final int A_TO_B = 0;

  @TempDir Path folder;
  private Database database;
  private StoredNodes nodes;
  private StoredRelation link;

  @BeforeEach
  void build() {
    database = Database.open(folder, Options.defaults().withDurability(Durability.UNSYNCED));
    Pattern linked = Pattern.node("a", "N").and("b", "N").edge("a", "LINK", "b");
    database.update(
        tx ->
            tx.declare(
                Nodes.of("N")
                    .key("id", Type.LONG)
                    .property("name", Type.STRING)
                    .property("rank", Type.INT),
                Edges.of("N", "LINK", "N"),
                Edges.of("N", "PARENT", "N").single(),
                new Index("N", "name"),
                DerivedList.of("linked", linked, "b").per("a"),
                DerivedCount.of("links", linked, "a"),
                new DerivedRoot("N", "root", "PARENT")));
    nodes = (StoredNodes) database.schema().table("N");
    link = (StoredRelation) database.schema().relation("N", "LINK", "N");
    database.update(
        tx -> {
          for (int row = A; row <= DELETED; row++) {
            tx.set(nodes.property("name"), tx.addNode(nodes, 100 + row), "name " + row);
          }
          tx.addEdge(link, A, B);
          tx.addEdge(link, B, C);
          tx.addEdge(tx.schema().relation("N", "PARENT", "N"), C, B);
          tx.deleteNode(nodes, DELETED);
        });
    assertThat(database.check().faults()).isEmpty();
  }

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void namesAnEdgeThatOnlyItsSourceLists() {
    assertThat(faultsAfter(_ -> lists(link.in()).remove(B, new long[] {A, A_TO_B})))
        .contains("N-LINK-N, incoming: list 1 lacks [0, 0] at position 0.")
        .noneMatch(fault -> fault.contains("outgoing"));
  }

  @Test
  void namesAnEdgeThatOnlyItsTargetLists() {
    assertThat(faultsAfter(_ -> lists(link.out()).remove(A, new long[] {B, A_TO_B})))
        .contains("N-LINK-N, outgoing: list 0 lacks [1, 0] at position 0.")
        .noneMatch(fault -> fault.contains("incoming"));
  }

  @Test
  void namesAnEdgeWhoseEndIsDeleted() {
    assertThat(
            faultsAfter(
                store ->
                    store.cells(link.id + "/targets", Cells.Width.INT).set(A_TO_B, DELETED + 1)))
        .contains("N-LINK-N: edge 0 is deleted, or has an end that is.");
  }

  @Test
  void namesAKeyThatDoesNotFindItsNode() {
    assertThat(faultsAfter(_ -> nodes.property("id").cells().set(B, 777)))
        .containsExactly("N: the key 777 does not lead to its row, 1.");
  }

  @Test
  void namesADerivedEntryWithNoMatch() {
    assertThat(faultsAfter(_ -> lists(database.schema().list("linked")).insert(C, new long[] {A})))
        .containsExactly("linked: list 2 should be empty.");
  }

  @Test
  void namesAMatchWithNoDerivedEntry() {
    assertThat(faultsAfter(_ -> lists(database.schema().list("linked")).remove(A, new long[] {B})))
        .containsExactly("linked: list 0 lacks [1] at position 0.");
  }

  @Test
  void namesAWrongCount() {
    assertThat(faultsAfter(_ -> nodes.property("links").cells().set(A, 5)))
        .containsExactly("N.links: row 0 is stored as 5, and is really 1.");
  }

  @Test
  void namesAWrongRoot() {
    assertThat(faultsAfter(_ -> nodes.property("root").cells().set(C, A)))
        .containsExactly("N.root: row 2 is stored as 0, and is really 1.");
  }

  @Test
  void namesAValueInADeletedRow() {
    assertThat(faultsAfter(_ -> nodes.property("rank").cells().set(DELETED, 9)))
        .containsExactly("N.rank: row 3 holds a value that it should not have.");
  }

  @Test
  void namesAWrongNumberOfRows() {
    int deletedRowsField = 1;
    assertThat(
            faultsAfter(
                store ->
                    store.cells(nodes.id + "/rows", Cells.Width.LONG).set(deletedRowsField, 2)))
        .contains("N: the number of rows is stored as 2, and is really 3.");
  }

  @Test
  void namesADataFileThatChangedWhileItWasOpen() throws IOException {
    database.checkpoint();
    Path graph = folder.resolve("graph");
    try (var file = new RandomAccessFile(graph.toFile(), "rw")) {
      file.seek(file.length() - 1);
      int last = file.read();
      file.seek(file.length() - 1);
      file.write(last ^ 1);
    }
    CheckReport report = database.check();
    assertThat(report.isSound()).isFalse();
    assertThat(report.faults()).singleElement().asString().contains(graph.toString(), "checksum");
  }

  private List<String> faultsAfter(Consumer<Store> corruption) {
    database.update(
        tx -> {
          // Only a transaction that has logged a change is shown to readers.
          tx.setInt(nodes.property("rank"), A, 1);
          corruption.accept(storeOf(nodes));
        });
    CheckReport report = database.check();
    assertThat(report.faultCount()).isEqualTo(report.faults().size());
    return report.faults();
  }

  private static SortedLists lists(Adjacency adjacency) {
    return requireNonNull(((StoredAdjacency) adjacency).lists);
  }

  /** The engine has no reason to give its store away. */
  private static Store storeOf(Element element) {
    try {
      Field store = Element.class.getDeclaredField("store");
      store.setAccessible(true);
      return (Store) store.get(element);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Element no longer has a store", e);
    }
  }
}
