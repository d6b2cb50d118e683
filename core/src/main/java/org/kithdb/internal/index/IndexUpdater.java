package org.kithdb.internal.index;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Key;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Unique;

/**
 * Keeps the indexes in step with each change, live or from the log, and notes the rows that lack a
 * required value, which they may until the commit.
 */
public final class IndexUpdater {
  private static final long NOW = Long.MAX_VALUE;

  final RuleFinder rules;
  private final Catalog catalog;

  /** For each rule, the entry from before the change that is under way. */
  private final List<byte @Nullable []> former = new ArrayList<>();

  private List<Suspect> incomplete = new ArrayList<>();
  private StoredSearchIndex[] searchIndexes;
  private boolean schemaChanged;

  public IndexUpdater(Catalog catalog) {
    this.catalog = catalog;
    rules = new RuleFinder(catalog);
    searchIndexes = findSearchIndexes();
  }

  /**
   * Makes a declaration, and then builds the indexes that it adds or changes.
   *
   * @param verifies whether to throw if the graph breaks a rule that is new
   */
  public void declare(Declaration declaration, boolean verifies, Runnable apply) {
    int firstNew = catalog.nextElementId();
    int changes = catalog.changes();
    List<StoredProperty> strictBefore = strictProperties(declaration);
    schemaChanged = true;
    // An alteration may take a key away from under its index, which is built again afterwards.
    boolean alters = declaration instanceof Alteration && rules.impliesRules();
    if (alters) {
      rules.implyRules(false);
    }
    try {
      apply.run();
    } finally {
      if (alters) {
        rules.implyRules(true);
      }
    }
    if (catalog.changes() == changes) {
      return;
    }
    rules.forget();
    searchIndexes = findSearchIndexes();
    switch (declaration) {
      case Rule _ ->
          Rules.declared(catalog).stream()
              .filter(rule -> rule.id >= firstNew)
              .forEach(rule -> Rules.establish(rule.bound, verifies));
      case Alteration alteration -> {
        List<String> touched = propertiesOf(alteration);
        Rules.implied(catalog)
            .forEach(
                rule ->
                    Rules.establish(
                        rule, verifies && touched.containsAll(rule.scope().properties())));
      }
      case DerivedCount count -> refreshReaders(count.property(), verifies);
      case DerivedRoot root -> refreshReaders(root.property(), verifies);
      default ->
          strictProperties(declaration).stream()
              .filter(property -> !strictBefore.contains(property))
              .forEach(
                  property -> Rules.establish(BoundRule.implied(catalog, property, NOW), verifies));
    }
    Rules.declared(catalog).forEach(this::requireNotDerived);
  }

  private static List<String> propertiesOf(Alteration alteration) {
    return switch (alteration) {
      case Alteration.Retype it -> List.of(it.column().name());
      case Alteration.RenameProperty it -> List.of(it.property(), it.to());
      case Alteration.DeleteProperty it -> List.of(it.property());
      default -> List.of();
    };
  }

  private List<StoredProperty> strictProperties(Declaration declaration) {
    return declaration instanceof Nodes nodes
            && new SchemaView(catalog, () -> NOW).findTable(nodes.label()).orElse(null)
                instanceof StoredNodes table
        ? table.strictProperties()
        : List.of();
  }

  private void refreshReaders(String derived, boolean verifies) {
    Rules.refresh(catalog, scope -> scope.properties().contains(derived), verifies);
  }

  /** Nothing can refuse the change of a derived value. */
  private void requireNotDerived(StoredRule stored) {
    Rule rule = stored.declaration();
    if (rule instanceof Unique || rule instanceof Key) {
      for (String name : rule.scope().properties()) {
        for (StoredProperty property : new SchemaView(catalog, () -> NOW).propertiesNamed(name)) {
          if (property.isDerived() && stored.bound.coverage.reaches(property.table(), NOW)) {
            throw new SchemaException(property + " is derived, so it cannot be unique.");
          }
        }
      }
    }
  }

  /** Hears that a label is new to a table. */
  public void labelAdded(String label) {
    if (rules.mayHaveRules(label)) {
      rules.forget();
      schemaChanged = true;
    }
  }

  /** Comes before a property's value changes, or a table's row is deleted. */
  public void before(Element changing, int row) {
    noteForSearch(changing, row);
    if (changing instanceof StoredProperty property) {
      former.clear();
      for (BoundRule rule : rules.of(property)) {
        former.add(entryOf(rule, property.table(), row));
      }
      return;
    }
    var table = (StoredTable) changing;
    remove(rules.ofNew(table, row), table, row);
    if (table instanceof StoredNodes nodes) {
      nodes.forEachValue(
          row,
          NOW,
          LATEST,
          marks -> {
            if (marks.role == StoredProperty.Role.LABEL) {
              remove(rules.of(marks), table, row);
            }
          });
    }
  }

  /** Follows the change of a property's value, or the addition of a table's row. */
  public void after(Element changed, int row) {
    noteForSearch(changed, row);
    if (changed instanceof StoredProperty property) {
      BoundRule[] concerned = rules.of(property);
      for (int i = 0; i < concerned.length; i++) {
        update(concerned[i], property.table(), row, former.get(i));
      }
    } else {
      for (BoundRule rule : rules.ofNew((StoredTable) changed, row)) {
        update(rule, (StoredTable) changed, row, null);
      }
    }
  }

  /** Throws if a row that the transaction has touched lacks a required value. */
  public void requireComplete() {
    for (Suspect suspect : incomplete) {
      if (suspect.isBound()) {
        suspect.rule().requirePresent(suspect.table(), suspect.row(), suspect.values(), LATEST);
      }
    }
  }

  /** Ends a transaction, whose declarations may have been rolled back. */
  public void reset() {
    if (!incomplete.isEmpty()) {
      incomplete = new ArrayList<>();
    }
    if (schemaChanged) {
      schemaChanged = false;
      rules.forget();
      searchIndexes = findSearchIndexes();
    }
  }

  /** Follows the rollback of the catalog. */
  public void rolledBack(long commit) {
    reset();
    for (StoredSearchIndex index : searchIndexes) {
      index.changes().discard(commit);
    }
  }

  private void noteForSearch(Element element, int row) {
    for (StoredSearchIndex index : searchIndexes) {
      index.note(element, row);
    }
  }

  private StoredSearchIndex[] findSearchIndexes() {
    return catalog.elements(StoredSearchIndex.class, NOW).toArray(StoredSearchIndex[]::new);
  }

  private void remove(BoundRule[] concerned, StoredTable table, int row) {
    for (BoundRule rule : concerned) {
      replace(rule, entryOf(rule, table, row), null);
    }
  }

  private void update(BoundRule rule, StoredTable table, int row, byte @Nullable [] before) {
    replace(rule, before, entryOf(rule, table, row));
    if (rule.required) {
      var suspect = new Suspect(rule, table, row);
      if (!incomplete.isEmpty() && incomplete.getLast().equals(suspect)) {
        incomplete.removeLast();
      }
      if (suspect.isBound() && suspect.values().contains(null)) {
        incomplete.add(suspect);
      }
    }
  }

  private static byte @Nullable [] entryOf(BoundRule rule, StoredTable table, int row) {
    return rule.index == null ? null : rule.index.entryOf(table, row, NOW, LATEST);
  }

  private static void replace(BoundRule rule, byte @Nullable [] before, byte @Nullable [] after) {
    if (rule.index != null && !Arrays.equals(before, after)) {
      boolean removed = before == null || rule.index.tree.remove(before);
      boolean inserted = after == null || rule.index.tree.insert(after);
      assert removed && inserted : "the index on " + rule.scope() + " was out of step";
    }
  }
}
