package org.kithdb.internal.bench.reads;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.kithdb.Database;
import org.kithdb.internal.bench.workload.Mix;
import org.kithdb.internal.bench.workload.SubstitutionParameters;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;

/** IC1 to IC14, with the first rows of their parameter files. */
public final class ComplexReads {
  /** The rows of each file that the benchmarks use, unless told otherwise. */
  public static final int DEFAULT_ROWS = 30;

  private final Map<Operation, List<Record>> parameters = new EnumMap<>(Operation.class);

  private final Language language;

  /** Reads up to {@code rows} rows for each. */
  public ComplexReads(DataSet data, int rows, Language language) {
    this.language = language;
    for (Operation read : Mix.COMPLEX_READS) {
      parameters.put(read, SubstitutionParameters.read(data, read).stream().limit(rows).toList());
    }
  }

  /** The calls of each read on {@code database}, in order. */
  public Map<Operation, List<Call<?>>> bind(Database database) {
    Map<Operation, List<Call<?>>> calls = new EnumMap<>(Operation.class);
    parameters.forEach(
        (read, rows) -> calls.put(read, Call.bind(database, language.procedure(read), rows)));
    return calls;
  }
}
