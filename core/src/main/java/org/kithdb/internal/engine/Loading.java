package org.kithdb.internal.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.kithdb.BulkWriter;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.ReadTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.error.SchemaException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.EdgeType;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.checkpoint.Checkpoints;
import org.kithdb.internal.disk.Disk;
import org.kithdb.internal.disk.LocalDisk;
import org.kithdb.internal.graph.GraphLoad;
import org.kithdb.internal.heap.Heap;
import org.kithdb.internal.heap.HeapSnapshot;
import org.kithdb.internal.heap.Pager;
import org.kithdb.internal.heap.WorkingMemory;
import org.kithdb.internal.index.Rules;
import org.kithdb.internal.store.Store;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tx.Declarer;
import org.kithdb.internal.tx.ReadTransaction;
import org.kithdb.internal.tx.Workspace;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Table;

/**
 * A bulk load: fills a store that keeps no history, and commits by writing its first checkpoint.
 */
final class Loading implements GraphLoad {
  private static final int PREFETCHED_KEYS = 256;

  private final Path path;
  private final boolean createdFolder;
  private final Catalog catalog;
  private final Folder folder;
  private @Nullable Pager pager;

  /** Negative once the load has ended, which stops its writers. */
  private final Version state = new Version(Version.LATEST);

  private final List<ReadTransaction> readers = new CopyOnWriteArrayList<>();
  private final Map<StoredNodes, Integer> indexedRows = new ConcurrentHashMap<>();
  private boolean committed;
  private boolean closed;

  Loading(Path path, Iterable<? extends Declaration> schema, Options options) {
    this.path = path;
    createdFolder = !Files.exists(path);
    catalog = new Catalog(new Store(options.sizeLimit(), true));
    try {
      schema.forEach(new Declarer(catalog)::declare);
      catalog.commit();
      folder = Folder.create(new LocalDisk(path));
      folder.disk().announceOwner();
    } catch (RuntimeException | Error e) {
      catalog.store().close();
      throw e;
    }
    if (options.memoryLimit() != Long.MAX_VALUE) {
      keepWithin(options.memoryLimit());
    }
  }

  private void keepWithin(long memoryLimit) {
    try {
      pager = new Pager(memoryLimit, folder.checkpoints(), folder.disk().scratch());
      catalog.store().heap().pageThrough(pager);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  @Override
  public SchemaView schema() {
    return new SchemaView(catalog, catalog::horizon);
  }

  @Override
  public int addRows(Table table, int count) {
    StoredTable stored = stored(table);
    if (stored instanceof StoredRelation relation && relation.isSingle()) {
      throw new SchemaException(relation + " is single-valued, so its edges are added by link.");
    }
    if (count < 0) {
      throw new IllegalArgumentException("Cannot add " + count + " rows.");
    }
    synchronized (catalog) {
      return stored.rows.append(count);
    }
  }

  @Override
  public StoredProperty propertyFor(StoredTable table, String name) {
    synchronized (catalog) {
      StoredProperty known = stored(table).findProperty(name, 0);
      return known != null
          ? known
          : table.addProperty(
              Column.undeclared(Identifiers.requireValid(name)), StoredProperty.Role.PLAIN);
    }
  }

  @Override
  public StoredLabel labelFor(StoredNodes table, String name) {
    synchronized (catalog) {
      StoredLabel known = ((StoredNodes) stored(table)).findLabel(name, 0);
      return known != null ? known : table.addLabel(name, false);
    }
  }

  @Override
  public long addSharedEdge(long source, String typeName, long target) {
    Version.requireLive(state.version);
    synchronized (catalog) {
      EdgeType known = schema().sharedType(typeName);
      EdgeType type =
          known != null ? known : EdgeType.create(catalog, Identifiers.requireValid(typeName));
      SharedEdges shared = requireNonNull(catalog.sharedEdges(0));
      int edge = shared.rows.choose();
      shared.link(edge, source, type, target);
      return Ids.of(shared.id, edge);
    }
  }

  @Override
  public WorkingMemory workingMemory() {
    return catalog.store().heap().workingMemory();
  }

  @Override
  public BulkWriter writer() {
    return new LoadingWriter(catalog, state);
  }

  @Override
  public int indexKeys(NodeTable table) {
    var nodes = (StoredNodes) stored(table);
    PrimaryKey key = nodes.key(0);
    if (key == null) {
      return ReadTx.NONE;
    }
    int rows = nodes.rowLimit(Version.LATEST);
    key.table.reserve(rows);
    for (int row = indexedRows.getOrDefault(nodes, 0); row < rows; row++) {
      if (row % PREFETCHED_KEYS == 0) {
        key.prefetch(row, Math.min(rows, row + PREFETCHED_KEYS));
      }
      if (!nodes.bearsOwnLabel(row, Version.LATEST)) {
        continue;
      }
      if (key.property.isNull(row, Version.LATEST)) {
        throw new ConstraintException("Row %d of %s was given no key.".formatted(row, nodes));
      }
      if (key.findKeyOf(row, Version.LATEST) != ReadTx.NONE) {
        return row;
      }
      key.add(row);
    }
    indexedRows.put(nodes, rows);
    return ReadTx.NONE;
  }

  @Override
  public ReadTx reader() {
    var reader = new ReadTransaction(catalog, state.version, 0, new Workspace());
    readers.add(reader);
    return reader;
  }

  @Override
  public void commit() {
    for (StoredNodes table : catalog.elements(StoredNodes.class, Long.MAX_VALUE)) {
      int duplicate = indexKeys(table);
      if (duplicate != ReadTx.NONE) {
        throw new ConstraintException(table.describe(duplicate) + " was loaded twice. Remove one.");
      }
    }
    Version.requireLive(state.version);
    state.version = Version.ENDED;
    catalog
        .everyElement(StoredProperty.class, 0)
        .forEach(property -> property.storage.finishLoad());
    spillColdPages();
    BulkBuild.run(catalog);
    Rules.admit(catalog);
    try (var image = new Image(catalog)) {
      image.write(folder.checkpoints(), 0, folder.checkpoints().logPosition());
    }
    committed = true;
  }

  /** Building the lists is a load's peak of memory, and it reads no long values. */
  private void spillColdPages() {
    Checkpoints checkpoints = folder.checkpoints();
    if (pager == null && checkpoints.canMap()) {
      Heap heap = catalog.store().heap();
      HeapSnapshot pages = heap.pages().capture(heap.size());
      try {
        checkpoints.spill(pages);
      } finally {
        // A failure ends the load.
        heap.pages().release(pages, true);
      }
      heap.handBack(heap.size(), false, checkpoints::remap);
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    state.version = Version.ENDED;
    readers.forEach(ReadTransaction::end);
    if (pager != null) {
      pager.close();
    }
    catalog.store().close();
    folder.close();
    if (!committed && !Database.exists(path)) {
      removeFolder();
    }
  }

  private void removeFolder() {
    try {
      Files.deleteIfExists(path.resolve(Disk.LOCK));
      if (createdFolder) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      throw new StorageException("Could not remove the unfinished database in " + path + ".", e);
    }
  }

  private StoredTable stored(Table table) {
    Version.requireLive(state.version);
    var stored = (StoredTable) table;
    stored.requireIn(catalog, 0);
    return stored;
  }
}
