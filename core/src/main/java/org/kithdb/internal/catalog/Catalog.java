package org.kithdb.internal.catalog;

import static java.util.Objects.requireNonNull;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.disk.ScratchSpace;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.internal.store.Cells;
import org.kithdb.internal.store.Store;

/**
 * The elements of one database: its tables, names, indexes and derived data. Every element knows
 * the commits that have it, so each reader sees the part that its snapshot has.
 */
public final class Catalog {
  /** Tables have the ids below this one, which fit in a node's id, and other elements the rest. */
  public static final int FIRST_ELEMENT_ID = Ids.TABLE_LIMIT;

  /** The most properties, labels, edge types, indexes and derivations, together. */
  public static final int MAX_ELEMENTS = 100_000_000;

  /** One state of the catalog, which is told from others by identity. */
  private static final class Epoch {
    final long since;
    final @Nullable Epoch earlier;

    Epoch(long since, @Nullable Epoch earlier) {
      this.since = since;
      this.earlier = earlier != null && earlier.since == since ? earlier.earlier : earlier;
    }

    Epoch at(long commit) {
      Epoch found = this;
      while (found.since > commit && found.earlier != null) {
        found = found.earlier;
      }
      return found;
    }
  }

  private record Memo(Object maker, Epoch structure, Object made) {}

  /** Reads the store at the newest version that the calling thread may see. */
  public interface LatestReader {
    <T> T read(LongFunction<T> atVersion);
  }

  final Names<StoredNodes> tables = new Names<>(this);
  final Names<StoredAdjacency.Derived> lists = new Names<>(this);
  final Names<EdgeType> edgeTypes = new Names<>(this);
  final Namesakes<StoredRelation> relations = new Namesakes<>(this);
  final Namesakes<StoredProperty> properties = new Namesakes<>(this);
  final Namesakes<StoredProperty> labels = new Namesakes<>(this);
  private final Namesakes<Element> rules = new Namesakes<>(this);

  /** By element id: a property's values in overflow lists, or a type's shared edges. */
  final Cells counts;

  private Supplier<ScratchSpace> scratch = ScratchSpace::temporary;

  /** By element id: the rows that have a label in their overflow lists. */
  final SortedLists labelledRows;

  /** Stands in for a column that a property does not have. */
  final Cells noCells;

  private final Store store;
  private final Map<Integer, Element> byId = new ConcurrentHashMap<>();

  /** All elements but properties and edge types, which may be millions. */
  private final List<Element> structural = new CopyOnWriteArrayList<>();

  private final Map<Class<?>, Object> services = new ConcurrentHashMap<>();
  private final List<Runnable> undo = new ArrayList<>();
  private volatile @Nullable StoredTable[] tablesById = {};
  private volatile @Nullable SharedEdges sharedEdges;
  private volatile Epoch structure = new Epoch(0, null);
  private volatile Epoch names = new Epoch(0, null);
  private volatile @Nullable Memo memo;
  private volatile LongSupplier horizon = () -> Long.MAX_VALUE;
  private volatile @Nullable LatestReader latestReader;
  private volatile UUID graphId = UUID.randomUUID();
  private @Nullable Epoch nodeTablesCountedIn;
  private int nodeTables;
  private int relationsMade;
  private int nextTableId;
  private int nextElementId = FIRST_ELEMENT_ID;
  private long declaringCommit;

  /** Opens the catalog's own arrays, so a store that is restored must have been. */
  public Catalog(Store store) {
    this.store = store;
    counts = store.cells("counts", Cells.Width.INT);
    labelledRows = new SortedLists(store, "labelled", Integer.BYTES);
    noCells = store.cells("none", Cells.Width.LONG);
  }

  /** Where the queries of this database spill. */
  public ScratchSpace scratch() {
    return scratch.get();
  }

  public void spillTo(Supplier<ScratchSpace> place) {
    scratch = place;
  }

  /** Lets the elements of later packages reach a part of the open database. */
  public <T> void provide(Class<T> kind, T service) {
    services.put(kind, service);
  }

  /** Null while the database is being recovered or loaded. */
  public <T> @Nullable T service(Class<T> kind) {
    return kind.cast(services.get(kind));
  }

  public Store store() {
    return store;
  }

  /** Tells this graph from others. Its backups and compactions keep it. */
  public UUID graphId() {
    return graphId;
  }

  public void setGraphId(UUID graphId) {
    this.graphId = graphId;
  }

  /** The newest commit whose declarations the calling thread may know of. */
  public long horizon() {
    return horizon.getAsLong();
  }

  /** Tells it what each thread may see, once there are readers. */
  public void serve(LongSupplier horizon, LatestReader latestReader) {
    this.horizon = horizon;
    this.latestReader = latestReader;
  }

  public <T> T readLatest(LongFunction<T> atVersion) {
    LatestReader reader = latestReader;
    return reader == null ? atVersion.apply(LATEST) : reader.read(atVersion);
  }

  public Element element(int id) {
    return requireNonNull(byId.get(id), "No element has this id");
  }

  /** The table that an id points into, if a commit has one. Safe beside a writer. */
  public @Nullable StoredTable tableOf(long id, long commit) {
    @Nullable StoredTable[] all = tablesById;
    int index = Ids.table(id);
    StoredTable table = id >= 0 && index < all.length ? all[index] : null;
    return table != null && table.existsAt(commit) ? table : null;
  }

  /** A table that is known to be there. */
  public StoredTable table(int id) {
    return requireNonNull(tablesById[id]);
  }

  /** How many node tables there are. For the writer. */
  @SuppressWarnings("ReferenceEquality")
  public int nodeTables() {
    if (nodeTablesCountedIn != structure) {
      nodeTablesCountedIn = structure;
      nodeTables = elements(StoredNodes.class, Long.MAX_VALUE).size();
    }
    return nodeTables;
  }

  /** How many relations have been made. For the writer. */
  public int relationsMade() {
    return relationsMade;
  }

  /** The table of the edges that have no relation of their own, if a commit has it. */
  public @Nullable SharedEdges sharedEdges(long commit) {
    SharedEdges shared = sharedEdges;
    return shared != null && shared.existsAt(commit) ? shared : null;
  }

  /** Lets readers find a table, once it is whole. */
  void publish(StoredTable table) {
    @Nullable StoredTable[] before = tablesById;
    @Nullable StoredTable[] after = Arrays.copyOf(before, Math.max(before.length, table.id + 1));
    after[table.id] = table;
    tablesById = after;
    onRollback(() -> tablesById = before);
    if (table instanceof StoredRelation) {
      relationsMade++;
      onRollback(() -> relationsMade--);
    } else if (table instanceof SharedEdges shared) {
      sharedEdges = shared;
      onRollback(() -> sharedEdges = null);
    }
    structureChanged();
  }

  /** Files an index or a constraint, which is named for its label or type. */
  public void addRule(Element rule) {
    rules.add(rule);
    structureChanged();
  }

  /** The indexes and constraints that a commit has on a label, or on a type of that name. */
  public List<Element> rulesOn(String label, long commit) {
    return rules.named(label, commit);
  }

  /** The elements of one class that a commit has, by id. Not for properties or edge types. */
  public <T> List<T> elements(Class<T> kind, long commit) {
    return select(structural.stream(), kind, commit);
  }

  /** As {@link #elements}, for any class, at a cost that grows with the number of names. */
  public <T> List<T> everyElement(Class<T> kind, long commit) {
    return select(byId.values().stream(), kind, commit);
  }

  private static <T> List<T> select(Stream<Element> all, Class<T> kind, long commit) {
    return all.filter(element -> element.existsAt(commit) && kind.isInstance(element))
        .sorted(Comparator.comparingInt(element -> element.id))
        .map(kind::cast)
        .toList();
  }

  public int nextTableId() {
    return nextTableId;
  }

  public int nextElementId() {
    return nextElementId;
  }

  /** Sets the ids that the next table and the next other element get, for a catalog being read. */
  public void resumeAt(int tableId, int elementId) {
    nextTableId = tableId;
    nextElementId = elementId;
  }

  int register(Element element) {
    boolean isTable = element instanceof StoredTable;
    if (isTable && nextTableId == Ids.TABLE_LIMIT) {
      throw new LimitException(
          "A database can make at most %,d tables. Export it and import it again."
              .formatted(Ids.TABLE_LIMIT));
    }
    if (!isTable && nextElementId - FIRST_ELEMENT_ID == MAX_ELEMENTS) {
      throw new LimitException(
          "A database can make at most %,d names. Keep data in values, and not in names."
              .formatted(MAX_ELEMENTS));
    }
    int id = isTable ? nextTableId++ : nextElementId++;
    boolean isName = element instanceof StoredProperty || element instanceof EdgeType;
    byId.put(id, element);
    if (!isName) {
      structural.add(element);
    }
    onRollback(
        () -> {
          resumeAt(isTable ? id : nextTableId, isTable ? nextElementId : id);
          byId.remove(id);
          if (!isName) {
            structural.removeLast();
          }
          element.discard();
        });
    return id;
  }

  /** Something that stays the same object until a table, an index or a declaration changes. */
  Object structureAt(long commit) {
    return structure.at(commit);
  }

  /** As {@link #structureAt}, but also changes with every new property, label or edge type. */
  Object namesAt(long commit) {
    return names.at(commit);
  }

  /** Must follow every change but a new name. */
  public void structureChanged() {
    Epoch before = structure;
    structure = new Epoch(declaringCommit, before);
    onRollback(() -> structure = before);
    namesChanged();
  }

  void namesChanged() {
    Epoch before = names;
    names = new Epoch(declaringCommit, before);
    onRollback(() -> names = before);
  }

  @SuppressWarnings({"unchecked", "ReferenceEquality"})
  <T> T memo(Object maker, long commit, Supplier<T> make) {
    Epoch wanted = structure.at(commit);
    Memo kept = memo;
    if (kept == null || kept.maker() != maker || kept.structure() != wanted) {
      kept = new Memo(maker, wanted, make.get());
      memo = kept;
    }
    return (T) kept.made();
  }

  /** Sets the commit that the following changes belong to. */
  public void declareIn(long commit) {
    declaringCommit = commit;
  }

  public long declaringCommit() {
    return declaringCommit;
  }

  /** Grows with every change to the catalog in the running transaction. */
  public int changes() {
    return undo.size();
  }

  public void onRollback(Runnable action) {
    undo.add(action);
  }

  public void commit() {
    undo.clear();
  }

  /** Takes back the running transaction's changes, after the store has rolled back. */
  public void rollback() {
    while (!undo.isEmpty()) {
      undo.removeLast().run();
    }
  }
}
