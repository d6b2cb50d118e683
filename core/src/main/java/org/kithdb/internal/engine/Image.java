package org.kithdb.internal.engine;

import static org.kithdb.internal.checkpoint.PageImage.PAGE_BYTES;

import java.nio.ByteBuffer;
import java.util.function.IntPredicate;
import org.kithdb.Options;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.HeapSnapshot;
import org.kithdb.internal.log.LogPosition;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.value.Encoder;

/**
 * A whole graph at one instant, on its way to a checkpoint: the heap's changed pages, and beside
 * them the store's state followed by the catalog.
 */
final class Image implements AutoCloseable {
  private final Heap heap;
  private final byte[] state;
  private final HeapSnapshot pages;
  private boolean written;

  /** Takes the image, while the writer is stopped. The writer may then go on. */
  Image(Catalog catalog) {
    var out = new Encoder();
    catalog.store().save(out);
    CatalogCodec.write(out, catalog);
    state = out.toByteArray();
    heap = catalog.store().heap();
    pages = heap.pages().capture(heap.size());
  }

  void write(Checkpoints checkpoints, long commit, LogPosition position) {
    checkpoints.write(pages, commit, position, state);
    written = true;
  }

  @Override
  public void close() {
    heap.pages().release(pages, written);
  }

  /** Fills an empty store from the published checkpoint, and returns its catalog. */
  static Catalog restore(Checkpoints checkpoints, Store store, Options options) {
    ByteBuffer in = restoreStore(checkpoints, store, options);
    var catalog = new Catalog(store);
    CatalogCodec.read(in, catalog);
    return catalog;
  }

  /** Fills an empty store, and returns the part of the checkpoint's state that follows its own. */
  static ByteBuffer restoreStore(Checkpoints checkpoints, Store store, Options options) {
    ByteBuffer in = Encoder.decode(checkpoints.state());
    store.restore(in);
    Heap heap = store.heap();
    boolean preload = options.preload() && heap.hotBytes() <= options.memoryLimit() / 2;
    IntPredicate copied = page -> !checkpoints.canMap() || (preload && !heap.isCold(page));
    int[] carried = checkpoints.load(heap.slice(0, heap.size()), copied);
    for (int page = 0; page < heap.size() / PAGE_BYTES; page++) {
      if (copied.test(page)) {
        heap.pages().markPrivate(page);
      }
    }
    for (int page : carried) {
      heap.pages().markChanged(page);
    }
    return in;
  }
}
