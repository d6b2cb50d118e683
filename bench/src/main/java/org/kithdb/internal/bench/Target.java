package org.kithdb.internal.bench;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.kithdb.Database;
import org.kithdb.internal.snb.interactive.Language;
import org.kithdb.internal.snb.interactive.Operation;

/** Something that carries out Interactive operations, for any number of threads. */
public interface Target {
  /** Calls the Java procedures of a database in this process. */
  static Target inProcess(Database database) {
    return inProcess(database, Language.JAVA);
  }

  /** Runs the operations of a language on a database in this process. */
  static Target inProcess(Database database, Language language) {
    return new InProcessTarget(database, language);
  }

  /** What its operations are written in. */
  default Language language() {
    return Language.JAVA;
  }

  /** Runs an operation on its {@code Parameters} record, and waits until any change is durable. */
  List<? extends Record> call(Operation operation, Record parameters);

  /** As {@link #call}, without waiting. Actions attached to the future must not block. */
  CompletableFuture<? extends List<? extends Record>> callAsync(
      Operation operation, Record parameters);

  /** How many reads one thread should keep in flight. With 1, it should simply {@link #call}. */
  default int readsInFlight() {
    return 1;
  }
}
