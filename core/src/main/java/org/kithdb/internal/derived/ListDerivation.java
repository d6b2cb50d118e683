package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredAdjacency;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.list.EntryBuffer;
import org.kithdb.internal.list.ListBuilder;
import org.kithdb.internal.list.SortedLists;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.DerivedList;

/** Keeps a {@link DerivedList}: an entry for each match. */
final class ListDerivation extends Derivation {
  private static final int MAX_INLINE = 6;
  private static final int NO_OWNER = -1;

  private final CompiledPattern pattern;
  private final int ownerSlot;
  private final Field[] columns;
  private final SortedLists lists;
  private final StoredAdjacency.Derived handle;
  private final long[] entry;

  static ListDerivation declare(Catalog catalog, SchemaView schema, DerivedList declared) {
    if (schema.hasList(declared.name())) {
      throw new SchemaException(
          "Another derived list is named %s. Choose a new name.".formatted(declared.name()));
    }
    var pattern = new CompiledPattern(declared.name(), declared.pattern(), schema);
    if (declared.inline().size() > MAX_INLINE) {
      throw pattern.refusal("at most " + MAX_INLINE + " fields can be inline");
    }
    var columns = new ArrayList<Field>();
    if (declared.order() != null) {
      columns.add(pattern.field(declared.order()));
      pattern.requirePresent(columns.getFirst());
    }
    columns.add(new Field(pattern.nodeSlot(declared.neighbour()), null));
    declared.inline().forEach(name -> columns.add(pattern.field(name)));
    int ownerSlot = declared.owner() == null ? NO_OWNER : pattern.nodeSlot(declared.owner());
    return new ListDerivation(catalog, declared, pattern, ownerSlot, columns);
  }

  private ListDerivation(
      Catalog catalog,
      DerivedList declared,
      CompiledPattern pattern,
      int ownerSlot,
      List<Field> fields) {
    super(catalog, declared.name(), declared);
    this.pattern = pattern;
    this.ownerSlot = ownerSlot;
    columns = fields.toArray(Field[]::new);
    entry = new long[columns.length];
    int[] widths = IntStream.range(0, columns.length).map(i -> fields.get(i).width()).toArray();
    lists = new SortedLists(store, storageName("lists"), widths);
    handle =
        new StoredAdjacency.Derived(
            catalog,
            declared.name(),
            lists,
            pattern.nodes(declared.neighbour()),
            declared.inline());
    PatternWatcher.install(this, pattern, (match, sign, _) -> apply(match, sign));
  }

  private void apply(int[] match, int sign) {
    if (sign > 0) {
      lists.insert(ownerOf(match), read(match, LATEST, entry));
    } else {
      lists.remove(ownerOf(match), read(match, LATEST, entry));
    }
  }

  @Override
  public void build() {
    ListBuilder.build(lists, compute(LATEST));
  }

  @Override
  public void drop() {
    handle.end();
    super.drop();
  }

  @Override
  public void check(long version, Faults faults) {
    faults.expectLists(this, lists, compute(version), version);
  }

  private EntryBuffer compute(long version) {
    var entries = new EntryBuffer(lists);
    long[] values = new long[columns.length];
    new Matcher(
            pattern, version, match -> entries.add(ownerOf(match), read(match, version, values)))
        .findAll();
    return entries;
  }

  private int ownerOf(int[] match) {
    return ownerSlot == NO_OWNER ? Adjacency.WHOLE_GRAPH : match[ownerSlot];
  }

  private long[] read(int[] match, long version, long[] values) {
    for (int i = 0; i < columns.length; i++) {
      values[i] = columns[i].read(match, version);
    }
    return values;
  }

  @Override
  public Set<StoredProperty> inputs() {
    return pattern.properties();
  }
}
