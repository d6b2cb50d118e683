package org.kithdb.internal.bench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.bench.SampleData;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.validation.Comparison;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;

class ModelComparisonTest {
  private static final Set<Operation> READS = EnumSet.range(Operation.IC1, Operation.IS7);
  private static final int STAGES = 4;
  private static final int CALLS_PER_STAGE = 12;

  private final DataSet data = SampleData.get();
  private final Model model = new Model(data);
  private final RandomParameters random = new RandomParameters(model.graph, 1);

  @Test
  void everyOperationAgreesWithTheModelBeforeBetweenAndAfterTheUpdates() {
    List<Update> updates = SampleData.updates(1);
    Set<Operation> inserted = EnumSet.noneOf(Operation.class);
    Options options = Options.defaults().withDurability(Durability.UNSYNCED);
    try (var kith = ScratchDatabase.load(data, options, Progress.NONE)) {
      compareReads(kith.target(), 0);
      int done = 0;
      for (int stage = 1; stage <= STAGES; stage++) {
        for (; done < updates.size() * stage / STAGES; done++) {
          Update update = updates.get(done);
          compare(kith.target(), update.operation(), update.parameters(), done);
          inserted.add(update.operation());
        }
        compareReads(kith.target(), done);
      }
    }
    assertThat(inserted).isEqualTo(EnumSet.range(Operation.INS1, Operation.INS8));
  }

  private void compareReads(Target kith, int updates) {
    for (Operation read : READS) {
      int rows = 0;
      for (int call = 0; call < CALLS_PER_STAGE; call++) {
        rows += compare(kith, read, random.next(read), updates);
      }
      if (Mix.COMPLEX_READS.contains(read)) {
        for (Record parameters :
            SubstitutionParameters.read(data, read).stream().limit(CALLS_PER_STAGE).toList()) {
          rows += compare(kith, read, parameters, updates);
        }
      }
      assertThat(rows).as("rows of %s after %d updates", read, updates).isPositive();
    }
  }

  private int compare(Target kith, Operation operation, Record parameters, int updates) {
    List<? extends Record> expected = model.call(operation, parameters);
    assertThat(Comparison.difference(operation, expected, kith.call(operation, parameters)))
        .as("%s %s after %d updates", operation, parameters, updates)
        .isEmpty();
    return expected.size();
  }
}
