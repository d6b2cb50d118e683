package org.kithdb.internal.loader.importer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

class IdMapTest {
  private final List<StrictMap> made = new ArrayList<>();

  @Test
  void idsKeepTheirNumbersAsTheyLeaveTheHeapAndAreFreedAfterwards() {
    var random = new Random(1);
    Map<Object, Integer> model = new HashMap<>();
    try (var maps = new IdMaps(10_000, StrictMap::new)) {
      IdMap map = maps.create();
      for (int i = 0; i < 50_000; i++) {
        Object id = lookalike(random.nextInt(3000), random.nextInt(10));
        assertThat(map.get(id)).as("%s", id).isEqualTo(model.getOrDefault(id, IdMap.ABSENT));
        map.put(id, i);
        model.put(id, i);
      }
      assertThat(made).hasSizeGreaterThan(2).filteredOn(it -> !it.closed).hasSize(2);
    }
    assertThat(made).allMatch(it -> it.closed);
  }

  @Test
  void mapsShareOneBudgetAndASmallOneStaysOnTheHeap() {
    try (var maps = new IdMaps(64_000, StrictMap::new)) {
      fill(maps.create(), 999);
      fill(maps.create(), 10);
      assertThat(made).isEmpty();
      fill(maps.create(), 100);
      assertThat(made).hasSize(1);
    }
  }

  @Test
  void withNoProviderEverythingStaysOnTheHeap() {
    try (var maps = new IdMaps(0, null)) {
      IdMap map = maps.create();
      fill(map, 100);
      assertThat(map.get(99L)).isEqualTo(99);
    }
  }

  private static void fill(IdMap map, int count) {
    for (int i = 0; i < count; i++) {
      map.put((long) i, i);
    }
  }

  /** Different ids, many of which print or encode alike. */
  private static Object lookalike(int n, int kind) {
    return List.<Object>of(
            (long) n,
            n,
            (double) n,
            "" + n,
            "Integer " + n,
            "" + (char) (0xd800 + n % 1000),
            LocalDate.ofEpochDay(n),
            Instant.ofEpochMilli(n),
            List.of(n),
            List.of("" + n))
        .get(kind);
  }

  private final class StrictMap implements OffHeapMap {
    private final Map<ByteBuffer, Integer> entries = new HashMap<>();
    private final int keyBytes;
    private final long capacity;
    private boolean closed;

    StrictMap(int keyBytes, long capacity) {
      this.keyBytes = keyBytes;
      this.capacity = capacity;
      made.add(this);
    }

    @Override
    public int get(byte[] key, int absent) {
      assertThat(closed).isFalse();
      return entries.getOrDefault(ByteBuffer.wrap(key), absent);
    }

    @Override
    public boolean put(byte[] key, int value) {
      boolean isNew = entries.put(ByteBuffer.wrap(key), value) == null;
      assertThat(!closed && key.length == keyBytes && entries.size() <= capacity).isTrue();
      return isNew;
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // Each key wraps a whole array.
    public void forEach(ObjIntConsumer<byte[]> action) {
      entries.forEach((key, value) -> action.accept(key.array(), value));
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
