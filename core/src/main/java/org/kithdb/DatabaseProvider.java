package org.kithdb;

import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.kithdb.schema.Declaration;

/**
 * How the factory methods of this package reach the engine, through {@code ServiceLoader}.
 *
 * <p>Only Kith implements or calls this interface.
 */
public interface DatabaseProvider {
  /** See {@link Database#open(Path, Options)}. */
  Database open(Path folder, Options options);

  /** See {@link Database#inMemory(Options)}. */
  Database inMemory(Options options);

  /** See {@link Database#exists}. */
  boolean exists(Path folder);

  /** See {@link Database#compact(Path, Options, DoubleConsumer)}. */
  void compact(Path folder, Options options, DoubleConsumer progress);

  /** See {@link BulkLoad#create}. */
  BulkLoad bulkLoad(Path folder, Iterable<? extends Declaration> schema, Options options);

  /** See {@link BulkLoad#replace}. */
  void replace(
      Path folder,
      Iterable<? extends Declaration> schema,
      Options options,
      Consumer<? super BulkLoad> fill);
}
