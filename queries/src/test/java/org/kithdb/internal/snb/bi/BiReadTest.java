package org.kithdb.internal.snb.bi;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.kithdb.Database;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.schema.Declaration;

class BiReadTest {
  @Test
  void anInteractiveDatabaseIsToldHowToLoadForBi() {
    try (Database db = Database.inMemory()) {
      db.declare(SnbSchema.declarations().toArray(Declaration[]::new));

      assertThatThrownBy(() -> db.prepare(Bi1.PROCEDURE))
          .isInstanceOf(SchemaException.class)
          .hasMessageEndingWith("bi1 needs an SNB database made by kith load --bi.");
    }
  }
}
