package org.kithdb.internal.snb.data.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kithdb.Database;
import org.kithdb.internal.loader.TestFiles;
import org.kithdb.internal.snb.SnbSchema;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.SnbLoader;
import org.kithdb.internal.snb.interactive.Ic13;
import org.kithdb.loader.Progress;
import org.kithdb.procedure.PreparedProcedure;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Procedures;

class ParametersTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0.001, 1", "0.001, 2", "0.01, 3"})
  void everyRowOfParametersHasAnAnswer(double scale, long seed) throws Exception {
    Generator.generate(folder.resolve("data"), scale, seed, Progress.NONE);
    DataSet data = DataSet.locate(folder.resolve("data"));
    SnbLoader.load(data, folder.resolve("db"), SnbSchema.declarations(), false, Progress.NONE);
    Procedures procedures = Procedures.load(getClass().getClassLoader());

    try (Database db = Database.open(folder.resolve("db"))) {
      for (int query = 1; query <= 14; query++) {
        Path file = data.parameters().orElseThrow().resolve("interactive_" + query + "_param.txt");
        assertAnswered(db, procedures.find("ic" + query).orElseThrow(), TestFiles.cells(file));
      }
    }
  }

  private static <P extends Record> void assertAnswered(
      Database db, Procedure<P, ?> procedure, List<List<String>> lines) throws Exception {
    RecordComponent[] components = procedure.parameters().getRecordComponents();
    Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class[]::new);
    assertThat(List.of(components)).map(RecordComponent::getName).isEqualTo(lines.getFirst());
    assertThat(lines).hasSizeGreaterThan(10);
    PreparedProcedure<P, ?> prepared = db.prepare(procedure);

    for (List<String> line : lines.subList(1, lines.size())) {
      Object[] values = new Object[types.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = parse(types[i], line.get(i));
      }
      P parameters = procedure.parameters().getConstructor(types).newInstance(values);
      List<Record> answer = List.copyOf(prepared.call(parameters));
      assertThat(answer)
          .as("%s %s", procedure.name(), parameters)
          .isNotEmpty()
          .doesNotContain(new Ic13.Row(-1), new Ic13.Row(0));
    }
  }

  private static Object parse(Class<?> type, String text) {
    return switch (type.getName()) {
      case "long" -> Long.valueOf(text);
      case "int" -> Integer.valueOf(text);
      default -> text;
    };
  }
}
