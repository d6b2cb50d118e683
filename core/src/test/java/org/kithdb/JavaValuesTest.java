package org.kithdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.ConstraintException;
import org.kithdb.query.Point;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.schema.Unique;

class JavaValuesTest {
  private static final UUID ID = new UUID(1, 2);
  private static final OffsetDateTime LATE =
      OffsetDateTime.parse("2024-01-31T23:30:00.000001-05:00");
  private static final Instant FINE = Instant.parse("2024-01-31T10:00:00.123456789Z");

  @Test
  void eachIsFoundAndReadsBackAfterARestart(@TempDir Path folder) {
    List<Object> written =
        List.of(
            ID,
            0.1f,
            LATE,
            List.of(ID),
            FINE,
            Point.wgs84(1, 2),
            new byte[] {-1},
            new float[] {0.1f});
    List<Object> read = new ArrayList<>(written);
    read.set(0, ID.toString());
    read.set(1, (double) 0.1f);
    read.set(2, LATE.toZonedDateTime());
    read.set(3, List.of(ID.toString()));
    try (Database db = Database.open(folder)) {
      db.update(tx -> written.forEach(value -> tx.createNode("A", Map.of("v", value))));
    }
    try (Database db = Database.open(folder)) {
      for (int i = 0; i < written.size(); i++) {
        Object value = written.get(i);
        List<Object> found =
            db.read(tx -> tx.findNodes("A", "v", value).stream().map(it -> it.get("v")).toList());
        assertThat(found).containsExactly(read.get(i));
      }
    }
  }

  @Test
  void eachIsIndexedAndUnique() {
    List<Object> values =
        List.of(
            ID,
            0.1f,
            LATE,
            FINE,
            FINE.plusNanos(1),
            Point.wgs84(1, 2),
            Point.cartesian(1, 2),
            new byte[] {-1},
            new byte[5000],
            new byte[5001],
            new float[] {0.1f});
    try (Database db = Database.inMemory()) {
      db.declare(new Unique("A", "v"));
      db.update(tx -> values.forEach(value -> tx.createNode("A", Map.of("v", value))));
      for (Object value : values) {
        int found = db.read(tx -> tx.findNodes("A", "v", value).size());
        assertThat(found).isOne();
        assertThatThrownBy(() -> db.update(tx -> tx.createNode("A", Map.of("v", value))))
            .isInstanceOf(ConstraintException.class);
      }
      assertThatThrownBy(
              () -> db.read(tx -> tx.findNodesBetween("A", "v", Point.wgs84(1, 2), null)))
          .isInstanceOf(IllegalArgumentException.class);
    }
  }

  @Test
  void aDeclaredDateTimeKeepsItsZoneAndNanoseconds() {
    try (Database db = Database.inMemory()) {
      db.declare(Nodes.of("A").key("id", Type.STRING).property("at", Type.DATETIME));
      db.update(
          tx -> {
            Node node = tx.createNode("A", Map.of("id", ID, "at", FINE));
            assertThat(tx.findNode("A", ID).orElseThrow().get("at")).isEqualTo(FINE);
            assertThat(tx.findNodes("A", "at", FINE.plusNanos(1))).isEmpty();
            tx.setProperty(node, "at", LATE);
            assertThat(node.get("at")).isEqualTo(LATE.toZonedDateTime());
            assertThat(tx.findNodesBetween("A", "at", LATE, null)).hasSize(1);
          });
    }
  }

  @Test
  void changingAnArrayChangesNothingStored() {
    try (Database db = Database.inMemory()) {
      db.update(
          tx -> {
            byte[] bytes = new byte[20];
            float[] floats = new float[20];
            Node node = tx.createNode("A", Map.of("b", bytes, "f", floats));
            bytes[0] = 1;
            floats[0] = 1;
            ((byte[]) node.get("b"))[1] = 1;
            ((float[]) node.get("f"))[1] = 1;
            assertThat(node.get("b")).isEqualTo(new byte[20]);
            assertThat(node.get("f")).isEqualTo(new float[20]);
          });
    }
  }
}
