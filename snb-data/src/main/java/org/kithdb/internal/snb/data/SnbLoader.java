package org.kithdb.internal.snb.data;

import java.nio.file.Path;
import java.util.List;
import org.kithdb.BulkLoad;
import org.kithdb.Options;
import org.kithdb.internal.loader.bulk.NewDatabase;
import org.kithdb.internal.snb.data.rows.FileLoad;
import org.kithdb.loader.Progress;
import org.kithdb.schema.Declaration;

/**
 * Loads an SNB graph in any of Datagen's layouts: CsvBasic, CsvComposite, CsvMergeForeign or
 * CsvCompositeMergeForeign, with either spelling of dates, in any number of parts, compressed or
 * not; or the initial snapshot of the Spark Datagen's composite-merged-fk or
 * composite-projected-fk. All give the same graph.
 */
public final class SnbLoader {
  private SnbLoader() {}

  /**
   * Makes a database of the graph of {@code data}. A failed load leaves the folder as it was.
   *
   * @param database a folder that is absent or empty, or holds a database to replace
   * @param schema the SNB schema, with any derived data
   * @param replace whether a database that is not open may be replaced, once the new one is whole
   * @throws org.kithdb.error.KithException naming the file, line and column of a fault in the data
   */
  public static void load(
      DataSet data, Path database, List<Declaration> schema, boolean replace, Progress progress) {
    load(data, database, schema, Options.defaults(), replace, progress);
  }

  /** As above, within the options' limits. */
  public static void load(
      DataSet data,
      Path database,
      List<Declaration> schema,
      Options options,
      boolean replace,
      Progress progress) {
    NewDatabase.create(database, schema, options, replace, load -> fill(load, data, progress));
  }

  private static void fill(BulkLoad load, DataSet data, Progress progress) {
    Plan plan =
        data.isBi()
            ? new BiPlan(data, load.schema())
            : new LoadPlan(new GraphFiles(data.graph()), load.schema());
    progress.start("Reading files", Math.max(1, plan.bytes()));
    try (var files = new FileLoad(load, plan.format(), progress)) {
      plan.run(files);
    } finally {
      progress.finish();
    }
    progress.start("Building the database", 1);
    try {
      load.commit();
      progress.advance(1);
    } finally {
      progress.finish();
    }
  }
}
