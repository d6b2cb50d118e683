package org.kithdb.internal.cypher.expression;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.query.NodeValue;

class StoredListsTest extends OnADatabase {
  @Test
  void arraysAreListsInAQueryAndStayArrays() {
    byte[] bytes = {1, -2};
    float[] floats = {0.5f, 2};
    value("CREATE (a:A {b: $b, f: $f}) CREATE (b:B) SET b = a", Map.of("b", bytes, "f", floats));
    assertThat(value("MATCH (n:B {b: [1, -2], f: [0.5, 2]}) RETURN [n.b[-1], size(n.b), n.f]"))
        .isEqualTo(List.of(-2L, 2L, List.of(0.5, 2.0)));
    assertThat(value("MATCH (n) RETURN [count(DISTINCT n.b), count(DISTINCT n.f)]"))
        .isEqualTo(List.of(1L, 1L));
    assertThat(value("MATCH (n:B) RETURN n.b")).isEqualTo(bytes);
    assertThat(((NodeValue) value("MATCH (n:B) RETURN n")).properties().get("b")).isEqualTo(bytes);
    Object stored = db.read(tx -> tx.nodes("B").findAny().orElseThrow().get("f"));
    assertThat(stored).isEqualTo(floats);
  }

  @Test
  void aPartOutlivesTheListThatItCameFrom() {
    db.update(tx -> tx.createNode("A", Map.of("e", List.of(List.of(1, 2, 3), List.of(4, 5, 6)))));
    Object parts =
        value("MATCH (n:A) WITH n, [n.e[0], n.e[1..], last(n.e)] AS p DELETE n RETURN p");
    value("UNWIND range(1, 100) AS i CREATE (:A {e: [i, i, i, i, i]})");
    assertThat(parts)
        .isEqualTo(List.of(List.of(1L, 2L, 3L), List.of(List.of(4L, 5L, 6L)), List.of(4L, 5L, 6L)));
  }

  /** One node keeps its list in an overflow list, and a hundred earn a column. */
  @ParameterizedTest
  @ValueSource(ints = {1, 100})
  void aSubscriptCopiesNoList(int nodes) {
    int length = 50_000;
    List<String> words = IntStream.range(0, length).mapToObj(i -> "w" + i).toList();
    value("UNWIND range(2, $n) AS i CREATE (:A {id: i, e: [1], w: ['a']})", Map.of("n", nodes));
    value("CREATE (:A {id: 1, e: $e, w: $w})", Map.of("e", new float[length], "w", words));
    String query =
        """
        MATCH (n:A {id: 1}) UNWIND range(0, 999) AS j
        RETURN sum(n.e[j] + size(n.e) + size(n.w[-1 - j]) + size(n.e[j..j + 2]))""";
    assertThat(value(query)).isEqualTo(1000.0 * (length + 6 + 2));
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getTotalThreadAllocatedBytes();
    value(query);
    assertThat(threads.getTotalThreadAllocatedBytes() - before).isLessThan(1000L * length);
  }
}
