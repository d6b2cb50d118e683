package org.kithdb.internal.bench.bi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.bench.ScratchDatabase;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.download.Workload;
import org.kithdb.internal.snb.data.generator.Generator;
import org.kithdb.loader.Progress;

class GeneratedDataTest {
  @TempDir Path folder;

  @Test
  void allBatchesApplyAndMostParametersStillHaveAnswers() throws IOException {
    Generator.generate(folder, Workload.BI, 0.03, 1, Progress.NONE);
    DataSet data = DataSet.locate(folder);
    Batches batches = Batches.of(data);

    assertThat(data.isGenerated()).isTrue();
    assertThat(data.changes("deletes").toFile().list()).hasSize(8);
    assertThat(batches.days()).hasSize(33);
    try (var scratch = ScratchDatabase.load(data, Options.defaults(), Progress.NONE)) {
      Database database = scratch.database();
      batches.days().forEach(day -> batches.read(day).applyTo(database));

      assertThat(database.check().faults()).isEmpty();
      for (Variant variant : Variant.ALL) {
        List<Request> requests = requests(variant);
        long answered = requests.stream().filter(r -> !r.prepare(database).get().isEmpty()).count();
        assertThat(requests).as(variant.name()).isNotEmpty();
        if (variant.name().equals("20a")) {
          assertThat(answered).as("20a, which asks for no path").isZero();
        } else if (!variant.name().equals("13")) {
          // In so small a network, nobody is as idle as 13 asks, and few are as far apart as 10
          // asks.
          int share = variant.name().startsWith("10") ? 4 : 2;
          assertThat(answered).as(variant.name()).isGreaterThan(requests.size() / share);
        }
      }
    }
  }

  private List<Request> requests(Variant variant) throws IOException {
    Path file = folder.resolve("parameters/bi-" + variant.name() + ".csv");
    List<String> lines = Files.readAllLines(file);
    String[] names = lines.getFirst().replaceAll(":[^|]+", "").split("\\|", -1);
    List<Request> requests = new ArrayList<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split("\\|", -1);
      Map<String, String> parameters = new HashMap<>();
      for (int i = 0; i < names.length; i++) {
        parameters.put(names[i], cells[i]);
      }
      requests.add(new Request(variant, parameters));
    }
    return requests;
  }
}
