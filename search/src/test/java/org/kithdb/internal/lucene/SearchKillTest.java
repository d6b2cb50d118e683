package org.kithdb.internal.lucene;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Node;
import org.kithdb.OpenReadTx;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.graph.IndexSearch;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.VectorIndex;

class SearchKillTest {
  @Test
  @Timeout(120)
  void searchesAreRightAfterAKill(@TempDir Path folder) throws Exception {
    // The first run closes, so the second is killed with files that its commits have outdated.
    assertThat(ChildJvm.start(Victim.class.getName(), folder.toString(), "3").waitFor()).isZero();
    Process victim = ChildJvm.start(Victim.class.getName(), folder.toString(), "100000");
    try (var lines = victim.inputReader(UTF_8)) {
      assertThat(lines.lines().limit(20)).hasSize(20).containsOnly("committed");
      victim.destroyForcibly().waitFor();
    } finally {
      victim.destroyForcibly();
    }
    try (Database db = Database.open(folder);
        OpenReadTx tx = db.beginRead()) {
      List<Node> nodes = tx.nodes("Doc").toList();
      assertThat(nodes).hasSizeGreaterThanOrEqualTo(23);
      assertThat(tx.searchText("text", "round*", 999_999)).hasSameSizeAs(nodes);
      assertThat(tx.searchText("text", "round" + nodes.size(), 999_999)).hasSameSizeAs(nodes);
      assertThat(tx.searchVectors("vectors", new float[] {1, nodes.size()}, 999_999))
          .hasSameSizeAs(nodes)
          .allMatch(hit -> hit.score() == 1);
      assertThat(db.check().faults()).isEmpty();
    }
  }

  /** Each commit adds a node, and writes the number of nodes into all of them. */
  static final class Victim {
    private Victim() {}

    public static void main(String[] arguments) {
      try (Database db = Database.open(Path.of(arguments[0]))) {
        db.declare(
            FullTextIndex.nodes("text", "Doc", "body"),
            VectorIndex.nodes("vectors", "Doc", "v", 2)
                .withSimilarity(VectorIndex.Similarity.EUCLIDEAN));
        for (int round = Integer.parseInt(arguments[1]); round > 0; round--) {
          db.update(
              tx -> {
                IndexSearch.awaitAll(GraphReader.of(tx));
                tx.createNode("Doc", Map.of());
                List<Node> nodes = tx.nodes("Doc").toList();
                for (Node node : nodes) {
                  tx.setProperty(node, "body", "round" + nodes.size());
                  tx.setProperty(node, "v", new float[] {1, nodes.size()});
                }
              });
          System.out.println("committed");
        }
      }
    }
  }
}
