package org.kithdb.internal.bench.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.bench.SampleData;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.bench.validation.Comparison;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Ins8;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;

class CypherOperationsTest {
  private static final int CALLS = 10;

  private final DataSet data = SampleData.get();
  private final Model model = new Model(data);
  private final RandomParameters random = new RandomParameters(model.graph, 2);

  @ParameterizedTest
  @EnumSource
  void statementsAgreeWithTheJavaProceduresBeforeAndAfterTheUpdates(Indexing indexing) {
    try (var first = load(Indexing.FULL);
        var second = load(indexing)) {
      Target java = first.target(Language.JAVA);
      Target cypher = second.target(Language.CYPHER);
      compareReads(java, cypher);

      Set<Operation> inserted = EnumSet.noneOf(Operation.class);
      for (Update update : SampleData.updates(1)) {
        // The model takes them too, so that random parameters name the new nodes.
        Stream.of(model, java, cypher)
            .forEach(it -> it.call(update.operation(), update.parameters()));
        inserted.add(update.operation());
      }

      assertThat(inserted).isEqualTo(EnumSet.range(Operation.INS1, Operation.INS8));
      compareReads(java, cypher);
      if (indexing == Indexing.FULL) {
        compareReads(java, second.target(Language.JAVA));
      }
    }
  }

  @Test
  void javaInsertsNeedNoDerivedData() {
    try (var kith = load(Indexing.KEYS_ONLY)) {
      for (Update update : SampleData.updates(1)) {
        Stream.of(model, kith.target(Language.JAVA))
            .forEach(it -> it.call(update.operation(), update.parameters()));
      }
      compareReads(
          EnumSet.range(Operation.IS1, Operation.IS7), model, kith.target(Language.CYPHER));
    }
  }

  @Test
  void insertThatMatchesNothingFails() {
    try (var kith = load(Indexing.FULL)) {
      Target cypher = kith.target(Language.CYPHER);
      assertThatThrownBy(() -> cypher.call(Operation.INS8, new Ins8.Parameters(-5, -6, 0)))
          .isInstanceOf(ConstraintException.class)
          .hasMessageContaining("ins8 added nothing");
    }
  }

  @Test
  void insertThatJavaRefusesIsRefusedWhole() {
    List<Update> updates = SampleData.updates(1);
    try (var kith = load(Indexing.FULL)) {
      Target cypher = kith.target(Language.CYPHER);
      Set<Operation> repeated = EnumSet.noneOf(Operation.class);
      for (Update update : updates) {
        Operation insert = update.operation();
        if (update.parameters() instanceof Ins4.Parameters forum) {
          var unknownTag =
              new Ins4.Parameters(forum.forumId(), "", 0, forum.moderatorPersonId(), List.of(-1L));
          assertThatThrownBy(() -> cypher.call(insert, unknownTag))
              .isInstanceOf(ConstraintException.class);
        }
        cypher.call(insert, update.parameters());
        if ((insert == Operation.INS5 || insert == Operation.INS8) && repeated.add(insert)) {
          assertThatThrownBy(() -> cypher.call(insert, update.parameters()))
              .hasMessageContaining("exists already");
        }
      }
      assertThat(repeated).hasSize(2);
    }
  }

  private ScratchDatabase load(Indexing indexing) {
    return ScratchDatabase.load(
        data, indexing, Options.defaults().withDurability(Durability.UNSYNCED), Progress.NONE);
  }

  private void compareReads(Target reference, Target subject) {
    compareReads(EnumSet.range(Operation.IC1, Operation.IS7), reference, subject);
  }

  private void compareReads(Set<Operation> reads, Target reference, Target subject) {
    for (Operation read : reads) {
      int rows = 0;
      for (Record parameters : calls(read)) {
        List<? extends Record> expected = reference.call(read, parameters);
        assertThat(Comparison.difference(read, expected, subject.call(read, parameters)))
            .as("%s %s", read, parameters)
            .isEmpty();
        rows += expected.size();
      }
      assertThat(rows).as("rows of %s", read).isPositive();
    }
  }

  private List<Record> calls(Operation read) {
    List<Record> chosen =
        Mix.COMPLEX_READS.contains(read) ? SubstitutionParameters.read(data, read) : List.of();
    return Stream.concat(
            chosen.stream().limit(CALLS),
            Stream.<Record>generate(() -> random.next(read)).limit(CALLS))
        .toList();
  }
}
