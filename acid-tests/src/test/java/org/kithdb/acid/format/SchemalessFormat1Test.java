package org.kithdb.acid.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.catalog.Packing;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.disk.SimulatedDisk;
import org.kithdb.internal.engine.Databases;
import org.kithdb.schema.Index;

/**
 * In this format 1 database, 100 crates lie on a shelf. A crate's undeclared weight is its row, but
 * for one that is a string. Four have lost their label, the last in the log, and the shelf counts
 * the others by a pattern that names the label {@code _}. That label also has an index.
 */
class SchemalessFormat1Test {
  @AutoClose private final Database db;

  SchemalessFormat1Test() throws IOException {
    var disk = new SimulatedDisk();
    Fixture.unzip("format-1-schemaless").forEach(disk::setContent);
    db = Databases.open(disk, Options.defaults());
  }

  @Test
  void valuesOfAnyTypeArePackedByTheCommonest() {
    var weight = (StoredProperty) db.schema().table("Crate").property("weight");
    assertThat(weight.storage.packing()).isEqualTo(Packing.LONG);
    try (var tx = db.beginRead()) {
      assertThat(tx.get(weight, 7)).isEqualTo("unknown");
      assertThat(tx.get(weight, 99)).isEqualTo(99L);
    }
  }

  @Test
  void propertyWithoutValuesStays() {
    assertThat(db.schema().table("Crate").findProperty("unused")).isPresent();
  }

  @Test
  void whatNamedTheMissingLabelStays() {
    assertThat(db.schema().declarations()).contains(new Index("_", "tag", "tags"));
    db.update(tx -> tx.delete(tx.findNodes("Crate", "weight", 60L).getFirst()));
    try (var tx = db.beginRead()) {
      assertThat(tx.getInt(tx.schema().table("Shelf").property("crates"), 0)).isEqualTo(95);
    }
    assertThat(db.check().faults()).isEmpty();
  }
}
