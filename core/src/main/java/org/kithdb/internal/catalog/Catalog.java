package org.kithdb.internal.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.LimitException;
import org.kithdb.internal.store.Store;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Drop;
import org.kithdb.schema.IndexDeclaration;

/**
 * Everything that has been declared in one database. It only grows, and every element knows the
 * commits that have it, so each reader sees the part that its snapshot has.
 */
public final class Catalog {
  private static final int MAX_ELEMENTS = 50_000;

  private record Declared(Declaration declaration, long since) {}

  private record Memo(Object maker, @Nullable Declared latest, Object made) {}

  private final Store store;
  private final List<Element> elements = new CopyOnWriteArrayList<>();
  private final List<Declared> declarations = new CopyOnWriteArrayList<>();
  private final List<Runnable> undo = new ArrayList<>();

  final Names<StoredNodes> tables = new Names<>(this);
  final Names<StoredRelation> relations = new Names<>(this);
  final Names<StoredAdjacency> lists = new Names<>(this);

  private List<IndexDeclaration> indexes = List.of();
  private volatile @Nullable StoredTable[] tablesById = {};
  private long declaringCommit;
  private volatile @Nullable Memo memo;
  private volatile LongSupplier horizon = () -> Long.MAX_VALUE;

  public Catalog(Store store) {
    this.store = store;
  }

  public Store store() {
    return store;
  }

  /** The newest commit whose declarations the calling thread may know of. */
  public long horizon() {
    return horizon.getAsLong();
  }

  public void setHorizon(LongSupplier horizon) {
    this.horizon = horizon;
  }

  public Element element(int id) {
    return elements.get(id);
  }

  /**
   * The table that an id points into, if a commit has one. Safe beside a writer that rolls back.
   */
  public @Nullable StoredTable tableOf(long id, long commit) {
    @Nullable StoredTable[] all = tablesById;
    int index = Ids.table(id);
    StoredTable table = index >= 0 && index < all.length ? all[index] : null;
    return table != null && table.since <= commit ? table : null;
  }

  /** Lets {@link #tableOf} find a table, once it is whole. */
  void publish(StoredTable table) {
    @Nullable StoredTable[] before = tablesById;
    @Nullable StoredTable[] after = Arrays.copyOf(before, table.id + 1);
    after[table.id] = table;
    tablesById = after;
    onRollback(() -> tablesById = before);
  }

  /** The elements of one class that a commit has, in order of declaration. */
  public <T> List<T> elements(Class<T> kind, long commit) {
    return elements.stream()
        .filter(element -> element.existsAt(commit) && kind.isInstance(element))
        .map(kind::cast)
        .toList();
  }

  public int size() {
    return elements.size();
  }

  /** The declarations in force at a commit. */
  public List<Declaration> declarations(long commit) {
    List<Declaration> inForce = new ArrayList<>();
    for (Declaration declaration : history(commit)) {
      if (declaration instanceof Drop(String name)) {
        inForce.removeIf(it -> it instanceof IndexDeclaration index && index.name().equals(name));
      } else {
        inForce.add(declaration);
      }
    }
    return List.copyOf(inForce);
  }

  /** The indexes and constraints in force. For the writer. */
  public List<IndexDeclaration> indexes() {
    return indexes;
  }

  /** Grows with every declaration that has an effect. */
  public int historySize() {
    return declarations.size();
  }

  /** Every declaration up to a commit, with the drops. */
  public List<Declaration> history(long commit) {
    return declarations.stream()
        .filter(declared -> declared.since() <= commit)
        .map(Declared::declaration)
        .toList();
  }

  /** Compares by identity: a declaration that was rolled back and repeated has new handles. */
  @SuppressWarnings({"unchecked", "ReferenceEquality"})
  <T> T memo(Object maker, long commit, Supplier<T> make) {
    Declared latest = null;
    for (Declared declared : declarations) {
      if (declared.since() <= commit) {
        latest = declared;
      }
    }
    Memo kept = memo;
    if (kept == null || kept.maker() != maker || kept.latest() != latest) {
      kept = new Memo(maker, latest, make.get());
      memo = kept;
    }
    return (T) kept.made();
  }

  /** Sets the commit that the following declarations belong to. */
  public void declareIn(long commit) {
    declaringCommit = commit;
  }

  long declaringCommit() {
    return declaringCommit;
  }

  /** Notes a declaration that has had an effect. Repeating them in order rebuilds the catalog. */
  public void record(Declaration declaration) {
    declarations.add(new Declared(declaration, declaringCommit));
    onRollback(declarations::removeLast);
    if (declaration instanceof IndexDeclaration || declaration instanceof Drop) {
      List<IndexDeclaration> before = indexes;
      indexes =
          declarations(Long.MAX_VALUE).stream()
              .filter(IndexDeclaration.class::isInstance)
              .map(IndexDeclaration.class::cast)
              .toList();
      onRollback(() -> indexes = before);
    }
  }

  int register(Element element) {
    if (elements.size() == MAX_ELEMENTS) {
      throw new LimitException(
          "A schema can have at most %,d tables, properties and indexes.".formatted(MAX_ELEMENTS));
    }
    elements.add(element);
    onRollback(() -> elements.removeLast().drop());
    return elements.size() - 1;
  }

  void onRollback(Runnable action) {
    undo.add(action);
  }

  public void commit() {
    undo.clear();
  }

  /** Takes back the running transaction's declarations, after the store has rolled back. */
  public void rollback() {
    while (!undo.isEmpty()) {
      undo.removeLast().run();
    }
  }

  public void close() {
    elements.forEach(Element::close);
  }
}
