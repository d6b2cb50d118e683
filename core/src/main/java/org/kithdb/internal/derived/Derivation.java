package org.kithdb.internal.derived;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.kithdb.error.LimitException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Declared;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.Watcher;
import org.kithdb.schema.Declaration;

/** Something computed from the graph: built once, and from then on kept by its watchers. */
public abstract class Derivation extends Element implements Declared {
  private record Watch(Element watched, Watcher watcher) {}

  private final Declaration declaration;
  private final List<Watch> watches = new ArrayList<>();

  Derivation(Catalog catalog, String name, Declaration declaration) {
    super(catalog, Identifiers.requireValid(name));
    this.declaration = declaration;
    catalog.structureChanged();
  }

  @Override
  public final Declaration declaration() {
    return declaration;
  }

  /** Has a watcher keep it, until it is dropped. */
  final void follow(Element watched, Watcher watcher) {
    watches.add(new Watch(watched, watcher));
    watched.watch(watcher);
    if (watched instanceof StoredProperty property) {
      property.addReaders(1);
    }
  }

  /** Whether its declaration names a table, a label or a property. */
  public final boolean reads(Element element) {
    return watches.stream()
        .map(Watch::watched)
        .anyMatch(
            watched ->
                watched.equals(element)
                    || (watched instanceof StoredRelation relation
                        && (relation.source() == element || relation.target() == element)));
  }

  /** Ends it, with what it has computed. */
  public void drop() {
    for (Watch watch : watches) {
      watch.watched().unwatch(watch.watcher());
      if (watch.watched() instanceof StoredProperty property) {
        property.addReaders(-1);
      }
    }
    end();
  }

  /** Computes it from the rows that exist. Until then it is empty. */
  public abstract void build();

  /** Throws if what {@link #build} found is more than it can hold, or misses a node. */
  public void admit() {}

  /** The refusal of a change that takes a derived count out of range. */
  public static LimitException overflow(StoredProperty count) {
    return new LimitException(
        "%s would pass %,d, the most that a derived count holds. Use smaller weights."
            .formatted(count, Integer.MAX_VALUE));
  }

  /** The properties that it reads. Those that are derived must be built first. */
  public abstract Set<StoredProperty> inputs();

  /** Whether it is what computes {@code property}. */
  public boolean computes(StoredProperty property) {
    return false;
  }
}
