package org.kithdb.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Node;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;

/** A key named {@code id} is the user's, and no procedure takes it for the id that Kith gives. */
class OwnIdTest {
  @TempDir Path folder;

  @BeforeEach
  void createChain() {
    try (Database db = Database.open(folder)) {
      db.declare(Nodes.of("Person").key("id", Type.LONG));
      db.update(
          tx -> {
            Node first = tx.createNode("Person", Map.of("id", 1));
            Node second = tx.createNode("Person", Map.of("id", 2));
            tx.createEdge(first, "KNOWS", second);
            tx.createEdge(second, "KNOWS", tx.createNode("Person", Map.of("id", 3)));
          });
    }
  }

  @Test
  void anIdIsRefusedAndTheKeyIsOffered() {
    Ran around = Ran.kith("call", folder, "neighbours", "label=Person", "id=1");
    Ran between = Ran.kith("call", folder, "shortest_path", "fromId=1", "to=3");

    assertThat(around.status()).isNotZero();
    assertThat(around.err()).contains("no parameter \"id\"", "key, nodeId");
    assertThat(between.status()).isNotZero();
    assertThat(between.err()).contains("Did you mean from?");
  }

  @Test
  void noColumnIsNamedId() {
    Ran around = Ran.kith("call", folder, "neighbours", "key=1", "--format", "csv");

    assertThat(around.out().lines())
        .containsExactly(
            "label,key,nodeId,depth,edge,direction,fromNodeId", "Person,2,1,1,KNOWS,OUT,0");
  }
}
