package org.kithdb.internal.bench.reads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.error.KithException;
import org.kithdb.internal.bench.SampleData;
import org.kithdb.internal.bench.model.Model;
import org.kithdb.internal.bench.validation.Validation;
import org.kithdb.internal.bench.validation.ValidationResult;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;
import org.kithdb.loader.Progress;

class ReadsBenchmarkTest {
  @TempDir Path folder;

  @Test
  void answersAreThoseOfTheLoadedGraphAndEveryUpdateIsAppliedAfterwards() {
    Path answers = folder.resolve("answers.csv");
    var settings = new ReadSettings(2, 0, 0, true, true, Language.JAVA, Indexing.FULL);

    ReadsResult result = new ReadsBenchmark(SampleData.get(), settings, Progress.NONE).run(answers);

    ValidationResult replayed = Validation.run(answers, new Model(SampleData.get()));
    assertThat(replayed.mismatches()).isEmpty();
    assertThat(answers).content().hasLineCount(2 * 14);
    assertThat(result.rows()).containsEntry(Operation.IC13, 2L);
    assertThat(result.afterUpdates().updates()).isEqualTo(SampleData.updates(1).size());
    assertThat(result.afterUpdates().ratio()).containsOnlyKeys(Mix.COMPLEX_READS);
  }

  @Test
  void faultThatTheChildFindsInTheDataReachesTheUser() throws IOException {
    DataSet data = SampleData.copyTo(folder);
    FileUtils.cleanDirectory(data.graph().resolve("static").toFile());
    var benchmark =
        new ReadsBenchmark(
            data,
            new ReadSettings(1, 0, 0, true, false, Language.JAVA, Indexing.FULL),
            Progress.NONE);

    assertThatThrownBy(() -> benchmark.run(null))
        .isInstanceOf(KithException.class)
        .hasMessageContaining(data.graph().toString());
  }
}
