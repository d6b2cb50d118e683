package org.kithdb.internal.engine;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.index.Documents;
import org.kithdb.internal.index.SearchHost;
import org.kithdb.internal.index.StoredSearchIndex;
import org.kithdb.internal.tx.ReadTransaction;
import org.kithdb.internal.tx.Readers;

/** Gives the search module snapshots of an {@link Engine}. */
record EngineSearchHost(Readers readers, Optional<Path> folder, boolean readOnly)
    implements SearchHost {
  @Override
  public <T extends @Nullable Object> T read(StoredSearchIndex index, Function<Documents, T> work) {
    ReadTransaction tx = readers.begin();
    try {
      return work.apply(index.documents(tx, tx.commit));
    } finally {
      tx.end();
    }
  }

  @Override
  public long visibleCommit() {
    return readers.visible().commit();
  }

  @Override
  public long oldestVersion() {
    return readers.oldestVersion();
  }
}
