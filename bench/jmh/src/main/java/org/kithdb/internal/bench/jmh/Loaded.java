package org.kithdb.internal.bench.jmh;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.io.FileUtils;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;

/** What the {@link Launcher} has loaded, as a fork finds it. */
final class Loaded {
  static final Options PRELOADED = Options.defaults().withPreload(true);

  /** A power of two, so that going round a sample takes only a mask. */
  static final int SAMPLE_SIZE = 1 << 16;

  private static final String DATA = "kith.jmh.data";
  private static final String DATABASE = "kith.jmh.database";

  private Loaded() {}

  static List<String> jvmOptions(DataSet data, Path database) {
    return List.of("-D" + DATA + "=" + data.graph(), "-D" + DATABASE + "=" + database);
  }

  static DataSet data() {
    return DataSet.locate(path(DATA));
  }

  /** The closed database, which no benchmark may change. */
  static Path folder() {
    return path(DATABASE);
  }

  /** A place on the same disk for a database that may be changed, with nothing there yet. */
  static Path workFolder() {
    Path folder = folder().resolveSibling("work");
    FileUtils.deleteQuietly(folder.toFile());
    return folder;
  }

  /** The ids of nodes drawn at random, the same in every run. */
  static long[] sampleIds(Database database, String label) {
    NodeTable table = database.schema().table(label);
    Property id = table.key().orElseThrow();
    return database.read(
        tx ->
            new SplittableRandom(1)
                .ints(SAMPLE_SIZE, 0, tx.count(table))
                .mapToLong(row -> tx.getLong(id, row))
                .toArray());
  }

  private static Path path(String property) {
    String value = System.getProperty(property);
    if (value == null) {
      throw new KithException("No data is loaded. Use bench/jmh/run, with at least one fork.");
    }
    return Path.of(value);
  }
}
