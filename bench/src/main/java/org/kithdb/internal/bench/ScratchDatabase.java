package org.kithdb.internal.bench;

import java.nio.file.Path;
import java.util.function.Function;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.internal.snb.Indexing;
import org.kithdb.internal.snb.data.DataSet;
import org.kithdb.internal.snb.data.SnbLoader;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.loader.Progress;

/** A data set loaded into a temporary folder, which goes when this is closed or the JVM exits. */
public final class ScratchDatabase implements AutoCloseable {
  private final ScratchFolder parent;
  private final LoadCost loadCost;
  private final double openSeconds;
  private Database database;
  private Target target;

  private ScratchDatabase(Function<Path, LoadCost> load, Runnable stopLoad, Options options) {
    parent = new ScratchFolder(stopLoad);
    try {
      loadCost = load.apply(folder());
      long start = System.nanoTime();
      database = Database.open(folder(), options);
      openSeconds = Stopwatch.secondsSince(start);
    } catch (RuntimeException | Error e) {
      parent.close();
      throw e;
    }
    target = Target.inProcess(database);
  }

  /** Loads {@code data} with all its derived data, and opens the result with {@code options}. */
  public static ScratchDatabase load(DataSet data, Options options, Progress progress) {
    return load(data, Indexing.FULL, options, progress);
  }

  /** Loads {@code data} and opens the result with {@code options}. */
  public static ScratchDatabase load(
      DataSet data, Indexing indexing, Options options, Progress progress) {
    return new ScratchDatabase(
        folder -> loadHere(data, indexing, folder, progress), () -> {}, options);
  }

  /** As {@link #load}, but another JVM does the loading, and leaves no trace in this one. */
  public static ScratchDatabase loadInChild(
      DataSet data, Indexing indexing, Options options, Progress progress) {
    var child = new ChildLoad(data, indexing, progress);
    return new ScratchDatabase(child::into, child::stop, options);
  }

  /** Bulk-loads the graph that {@code source} holds now, and opens it with {@code options}. */
  public static ScratchDatabase copyOf(Database source, Options options) {
    return new ScratchDatabase(
        folder -> source.read(tx -> LoadCost.of(() -> GraphCopy.write(tx, folder))),
        () -> {},
        options);
  }

  static LoadCost loadHere(DataSet data, Indexing indexing, Path folder, Progress progress) {
    return LoadCost.of(
        () -> SnbLoader.load(data, folder, indexing.declarations(data.isBi()), false, progress));
  }

  /** Closes the database and opens it again, which replaces {@link #database} and its target. */
  public void reopen(Options options) {
    database.close();
    database = Database.open(folder(), options);
    target = Target.inProcess(database);
  }

  /** The open database. */
  public Database database() {
    return database;
  }

  /** The database's Interactive operations. */
  public Target target() {
    return target;
  }

  /** Its operations in a language. */
  public Target target(Language language) {
    return Target.inProcess(database, language);
  }

  /** Where the database's files are. */
  public Path folder() {
    return parent.path().resolve("db");
  }

  /** How long loading and opening took, indexes included. */
  public double loadSeconds() {
    return loadCost.seconds() + openSeconds;
  }

  /** What loading alone took. */
  public LoadCost loadCost() {
    return loadCost;
  }

  /** How long opening alone took. */
  public double openSeconds() {
    return openSeconds;
  }

  @Override
  public void close() {
    try (parent) {
      database.close();
    }
  }
}
