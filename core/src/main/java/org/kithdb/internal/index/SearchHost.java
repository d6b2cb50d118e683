package org.kithdb.internal.index;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a {@link Searcher} needs of its open database. */
public interface SearchHost {
  /** Runs {@code work} on a snapshot of the latest commit. */
  <T extends @Nullable Object> T read(StoredSearchIndex index, Function<Documents, T> work);

  /** The commit that a new snapshot would have. */
  long visibleCommit();

  /** No snapshot, present or future, has a version before this. */
  long oldestVersion();

  /** Where the caches lie, unless the database is in memory. It may not exist yet. */
  Optional<Path> folder();

  boolean readOnly();
}
