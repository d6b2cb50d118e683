package org.kithdb;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;

/**
 * Fills a new database from many threads, without transactions or a log.
 *
 * <p>Reserve rows, fill them through a {@link BulkWriter} per thread, and index each table's keys
 * before looking its nodes up. {@link #commit} then builds the adjacency lists, indexes and derived
 * data on all cores and writes everything at once. Closing without it leaves no database.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface BulkLoad extends AutoCloseable {
  /** Starts a load into {@code folder}, which must be absent or empty. */
  static BulkLoad create(Path folder, Iterable<? extends Declaration> schema) {
    return create(folder, schema, Options.defaults());
  }

  /**
   * As above, within the options' size limit and memory limit. Under a memory limit, which needs
   * Linux, the graph is built in its file.
   */
  static BulkLoad create(Path folder, Iterable<? extends Declaration> schema, Options options) {
    return Providers.ENGINE.bulkLoad(folder, schema, options);
  }

  /**
   * Hands {@code fill} a load and, if it commits, makes that the database in {@code folder}. A
   * failure or a crash leaves the old database or the new one, whole.
   *
   * <p>The old database may be damaged. It must be closed, and nobody can open it meanwhile. Its
   * users stay. The folder may be a mount point, and needs free space for the new database twice.
   */
  static void replace(
      Path folder, Iterable<? extends Declaration> schema, Consumer<? super BulkLoad> fill) {
    replace(folder, schema, Options.defaults(), fill);
  }

  /** As above, with the limits of {@link #create(Path, Iterable, Options)}. */
  static void replace(
      Path folder,
      Iterable<? extends Declaration> schema,
      Options options,
      Consumer<? super BulkLoad> fill) {
    Providers.ENGINE.replace(folder, schema, options, fill);
  }

  /** The handles to write through. They are not valid in the database once it is opened. */
  Schema schema();

  /**
   * Reserves consecutive rows of a node table or of a relation that is not single-valued, and
   * returns the first. Every one must be given its key, or its two ends. Thread-safe.
   */
  int addRows(Table table, int count);

  /** Creates a writer, for one thread at a time. Thread-safe. */
  BulkWriter writer();

  /**
   * Indexes the keys of the rows added since the last call, while nobody writes to this table or
   * looks up its keys. Returns the first row whose key an earlier row has, or {@link ReadTx#NONE};
   * after a duplicate the load can only be closed.
   */
  int indexKeys(NodeTable table);

  /** Creates a view, for one thread at a time, of keys, properties and the ends of edges. */
  ReadTx reader();

  /** Finishes the database and makes it durable, after all writers have stopped. */
  void commit();

  /** Releases the memory and the folder. Without a commit, removes what the load created. */
  @Override
  void close();
}
