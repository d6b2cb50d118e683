package org.kithdb.internal.log;

import org.kithdb.error.StorageException;

/** Told once how a commit ended, usually on the log's thread, which it must not hold up. */
public interface Completion {
  void durable();

  void failed(StorageException e);
}
