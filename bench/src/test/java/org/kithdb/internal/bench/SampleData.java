package org.kithdb.internal.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.kithdb.internal.bench.model.Model;
import org.kithdb.internal.bench.workload.Update;
import org.kithdb.internal.bench.workload.UpdateStreams;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.generator.Generator;
import org.kithdb.loader.Progress;

/** One small generated data set, made once for all tests, which must not change it. */
public final class SampleData {
  private static final Path FOLDER = Path.of("target", "sample-data");
  private static final double SCALE = 0.005;

  static {
    FileUtils.deleteQuietly(FOLDER.toFile());
    Generator.generate(FOLDER, SCALE, 1, Progress.NONE);
  }

  private SampleData() {}

  /** The data set. */
  public static DataSet get() {
    return DataSet.locate(FOLDER);
  }

  /** A copy in {@code folder}, to change at will. */
  public static DataSet copyTo(Path folder) throws IOException {
    FileUtils.copyDirectory(FOLDER.toFile(), folder.toFile());
    return DataSet.locate(folder);
  }

  /** All of its updates, split into this many streams. */
  public static List<Update> updates(int streams) {
    return UpdateStreams.of(get()).read(new Model(get()), streams, Long.MAX_VALUE).updates();
  }
}
