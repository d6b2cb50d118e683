package org.kithdb.internal.tree;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.StoreCopy;
import org.kithdb.internal.store.Version;

class OrderedTreeTest {
  private static final long LIMIT = 1L << 30;
  private static final HexFormat HEX = HexFormat.of();

  /** Keys are in hexadecimal, which sorts as their bytes do. */
  private record Snapshot(long version, NavigableSet<String> keys) {}

  private static String key(Random random, int shape) {
    String tail = HEX.toHexDigits((short) random.nextInt());
    return switch (shape == 3 ? random.nextInt(3) : shape) {
      case 0 -> tail.substring(0, 2 * random.nextInt(3));
      case 1 ->
          HEX.toHexDigits((byte) random.nextInt(3)).repeat(random.nextInt(9) == 0 ? 100 : 253)
              + tail;
      default -> tail + "ff".repeat(random.nextInt(254));
    };
  }

  private static List<String> read(
      OrderedTree tree, long version, boolean descending, String bound) {
    var cursor = new TreeCursor(tree, new Version(version), descending, HEX.parseHex(bound));
    var keys = new ArrayList<String>();
    while (cursor.next()) {
      keys.add(HEX.formatHex(cursor.copyOfKey()));
    }
    return keys;
  }

  private static void expect(OrderedTree tree, Snapshot snapshot, String bound) {
    long version = snapshot.version();
    assertThat(read(tree, version, false, bound))
        .isEqualTo(List.copyOf(snapshot.keys().tailSet(bound, true)));
    assertThat(read(tree, version, true, bound))
        .isEqualTo(List.copyOf(snapshot.keys().headSet(bound, false).descendingSet()));
    assertThat(faults(tree, version)).isEmpty();
  }

  private static List<String> faults(OrderedTree tree, long version) {
    var faults = new ArrayList<String>();
    tree.check(version, faults::add);
    return faults;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void everySnapshotAgreesWithASortedSetThroughRollbacksAndReuse(int shape) {
    var random = new Random(shape);
    try (var store = new Store(LIMIT, false)) {
      var tree = new OrderedTree(store, "tree");
      var snapshots = new ArrayDeque<>(List.of(new Snapshot(store.commit(), new TreeSet<>())));
      for (int round = 0; round < 40; round++) {
        var keys = new TreeSet<>(snapshots.getLast().keys());
        for (int i = random.nextInt(600); i > 0; i--) {
          String key = key(random, shape);
          if (random.nextInt(10) < (round < 20 ? 8 : 1)) {
            assertThat(tree.insert(HEX.parseHex(key))).isEqualTo(keys.add(key));
          } else {
            key = Objects.requireNonNullElse(keys.ceiling(key), keys.isEmpty() ? key : keys.last());
            assertThat(tree.remove(HEX.parseHex(key))).isEqualTo(keys.remove(key));
          }
        }
        if (round % 9 == 8) {
          tree.clear();
          var builder = new TreeBuilder(tree);
          keys.forEach(key -> builder.add(HEX.parseHex(key)));
          builder.finish();
        }
        expect(tree, new Snapshot(LATEST, keys), key(random, shape));
        snapshots.add(
            random.nextInt(4) == 0
                ? new Snapshot(store.rollback(), snapshots.getLast().keys())
                : new Snapshot(store.commit(), keys));
        snapshots.forEach(snapshot -> expect(tree, snapshot, key(random, shape)));
        if (snapshots.size() > 2) {
          snapshots.removeFirst();
        }
        store.reclaim(snapshots.getFirst().version());
      }
    }
  }

  @Test
  void writersCursorGoesOnFromItsKeyAfterChanges() {
    try (var store = new Store(LIMIT, false)) {
      var tree = new OrderedTree(store, "tree");
      IntStream.range(0, 3000).forEach(i -> tree.insert(HEX.parseHex(HEX.toHexDigits(i))));
      var cursor = new TreeCursor(tree, new Version(LATEST), false, new byte[0]);
      for (int i = 0; i < 3000; i += 2) {
        assertThat(cursor.next()).isTrue();
        assertThat(HEX.formatHex(cursor.copyOfKey())).isEqualTo(HEX.toHexDigits(i));
        tree.remove(cursor.copyOfKey());
        tree.remove(HEX.parseHex(HEX.toHexDigits(i + 1)));
      }
      assertThat(cursor.next()).isFalse();
      assertThat(tree.size(LATEST)).isZero();
    }
  }

  @Test
  void copyHoldsNoTraceOfRemovedKeys() {
    try (var store = new Store(LIMIT, false);
        var target = new Store(LIMIT, true)) {
      var tree = new OrderedTree(store, "tree");
      for (int i = 0; i < 6000; i++) {
        tree.insert(
            "%03d%s%d".formatted(i / 10, i % 10 == 0 ? "kept" : "secret", i).getBytes(UTF_8));
      }
      read(tree, LATEST, false, "").stream()
          .map(HEX::parseHex)
          .filter(key -> new String(key, UTF_8).contains("secret"))
          .forEach(tree::remove);
      tree.copy(new StoreCopy(store.commit(), 1, target, _ -> {}));
      var copy = new OrderedTree(target, "tree");

      assertThat(read(copy, LATEST, false, ""))
          .hasSize(600)
          .isEqualTo(read(tree, LATEST, false, ""));
      assertThat(content(store)).contains("secret");
      assertThat(content(target)).doesNotContain("secret");
    }
  }

  private static String content(Store store) {
    Heap heap = store.heap();
    return new String(heap.slice(0, heap.size()).toArray(JAVA_BYTE), UTF_8);
  }

  @Test
  void clearedPagesAreUsedAgain() {
    try (var store = new Store(LIMIT, false)) {
      var tree = new OrderedTree(store, "tree");
      long[] sizes = new long[6];
      for (int round = 0; round < sizes.length; round++) {
        var random = new Random(1);
        IntStream.range(0, 8000).forEach(_ -> tree.insert(HEX.parseHex(key(random, 2))));
        store.commit();
        tree.clear();
        store.reclaim(store.commit());
        sizes[round] = store.heap().size();
      }
      assertThat(sizes).containsOnly(sizes[0]);
    }
  }

  @Test
  void checkFindsKeysOutOfOrder() {
    try (var store = new Store(LIMIT, false)) {
      var tree = new OrderedTree(store, "tree");
      tree.setRoot(
          tree.newPage(
              0, List.of(new Page.Entry(new byte[] {2}, 0), new Page.Entry(new byte[] {1}, 0))));
      assertThat(faults(tree, LATEST)).hasSize(2).first().asString().endsWith("is out of order");
    }
  }
}
