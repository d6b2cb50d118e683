package org.kithdb.internal.engine;

import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.format1.Format1;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.log.Log;
import org.kithdb.internal.store.Store;

/** Brings a folder's database back: first its checkpoint, and then the commits logged after it. */
final class Recovery {
  private Recovery() {}

  /** A graph as of a commit. */
  record Restored(Catalog catalog, long commit) {}

  /** Fills an empty store from the checkpoint. Format 1, which is only read, brings its log too. */
  static Restored restore(Folder folder, Store store, Options options) {
    Checkpoints checkpoints = folder.checkpoints();
    if (Format1.wrote(checkpoints)) {
      var old = new Format1(checkpoints, store, Image.restoreStore(checkpoints, store, options));
      Rules.build(old.catalog());
      store.reclaim(store.commit());
      return new Restored(old.catalog(), old.commit());
    }
    if (!folder.isNew()) {
      return new Restored(Image.restore(checkpoints, store, options), checkpoints.commit());
    }
    var catalog = new Catalog(store);
    try (var empty = new Image(catalog)) {
      empty.write(checkpoints, 0, checkpoints.logPosition());
    }
    return new Restored(catalog, 0);
  }

  /** Applies the log through {@code writer}. */
  static Log.Tail replay(Folder folder, Writer writer) {
    Checkpoints checkpoints = folder.checkpoints();
    return Log.replay(
        checkpoints.files(),
        checkpoints.identity(),
        checkpoints.logPosition(),
        checkpoints.commit(),
        writer::replay);
  }

  /** Opens the log where its replay ended, for the commits of {@code writer}. */
  static Log resume(Folder folder, Log.Tail tail, Writer writer, Options options) {
    Checkpoints checkpoints = folder.checkpoints();
    folder.disk().announceOwner();
    checkpoints.deleteOtherGenerations();
    checkpoints.dropUnfinished();
    boolean sync = options.durability() == Durability.SYNCED;
    Log log = Log.open(checkpoints.files(), checkpoints.identity(), tail, sync, writer);
    writer.logTo(log);
    return log;
  }
}
