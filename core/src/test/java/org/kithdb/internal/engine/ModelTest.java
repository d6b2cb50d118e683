package org.kithdb.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.kithdb.Database;
import org.kithdb.OpenReadTx;
import org.kithdb.Options;
import org.kithdb.WriteTx;
import org.kithdb.internal.disk.SimulatedDisk;

class ModelTest {
  private record Held(OpenReadTx tx, List<String> facts) {}

  @Property(tries = 10, seed = "1", shrinking = ShrinkingMode.OFF)
  void theGraphEqualsItsModelInEverySnapshotAndAfterEveryPowerCut(@ForAll long seed) {
    var random = new Random(seed);
    var disk = new SimulatedDisk();
    Database db = Databases.open(disk, Options.defaults());
    db.update(tx -> tx.declare(ModelGraph.TABLES));
    var model = new ModelGraph();
    var held = new ArrayDeque<Held>();
    for (int round = 0; round < 150; round++) {
      model = transact(db, model, random);
      held.add(new Held(db.beginRead(), model.facts()));
      if (held.size() > 3) {
        held.remove().tx().close();
      }
      held.forEach(each -> assertThat(ModelGraph.facts(each.tx())).isEqualTo(each.facts()));
      if (random.nextInt(30) == 0) {
        db.checkpoint();
        assertThat(db.check().faults()).isEmpty();
      } else if (random.nextInt(50) == 0) {
        held.forEach(each -> each.tx().close());
        held.clear();
        disk = disk.afterPowerLoss(seed);
        db.close();
        db = Databases.open(disk, Options.defaults());
      }
    }
    held.forEach(each -> each.tx().close());
    db.close();
  }

  /**
   * Runs one transaction that commits or aborts, and returns the model of what is then committed.
   */
  private static ModelGraph transact(Database db, ModelGraph before, Random random) {
    ModelGraph after = before.copy();
    if (random.nextInt(4) > 0) {
      db.update(tx -> change(tx, after, random));
      return after;
    }
    assertThatThrownBy(
            () ->
                db.update(
                    tx -> {
                      change(tx, after, random);
                      throw new CancellationException();
                    }))
        .isInstanceOf(CancellationException.class);
    return before;
  }

  private static void change(WriteTx tx, ModelGraph model, Random random) {
    for (int changes = random.nextInt(12); changes > 0; changes--) {
      model.change(tx, random);
    }
    assertThat(ModelGraph.facts(tx)).isEqualTo(model.facts());
  }
}
