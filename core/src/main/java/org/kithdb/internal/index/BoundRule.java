package org.kithdb.internal.index;

import static java.util.Objects.requireNonNull;
import static org.kithdb.ReadTx.NONE;
import static org.kithdb.internal.store.Version.LATEST;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.PrimaryKey;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.store.Version;
import org.kithdb.internal.tree.OrderedTree;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Index;
import org.kithdb.schema.IndexDeclaration;
import org.kithdb.schema.Key;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Typed;

/**
 * A rule as the engine keeps it. Beside those that are declared, a table's key and its strict types
 * are rules on its label, for the nodes in other tables that bear it.
 */
final class BoundRule {
  private static final long NOW = Long.MAX_VALUE;

  /** Throws for a value of another type. */
  @FunctionalInterface
  private interface TypeCheck {
    void require(Object value);
  }

  final Coverage coverage;
  final @Nullable ValueIndex index;
  final boolean required;

  /** What it ends with. */
  private final Element owner;

  private final @Nullable PrimaryKey key;
  private final TypeCheck type;

  private BoundRule(
      Element owner,
      Coverage coverage,
      @Nullable ValueIndex index,
      boolean required,
      @Nullable PrimaryKey key,
      TypeCheck type) {
    this.owner = owner;
    this.coverage = coverage;
    this.index = index;
    this.required = required;
    this.key = key;
    this.type = type;
  }

  static BoundRule declared(Catalog catalog, Element owner, Rule rule, Supplier<OrderedTree> tree) {
    var coverage = new Coverage(catalog, rule.scope(), null);
    ValueIndex index =
        rule instanceof IndexDeclaration
            ? new ValueIndex(coverage, tree.get(), !(rule instanceof Index))
            : null;
    TypeCheck type =
        value -> {
          if (rule instanceof Typed typed && !ValueTypes.isOf(typed.type(), value)) {
            throw new ConstraintException(
                "%s must be of the type %s, so it cannot be %s. Use another value, or drop the constraint %s."
                    .formatted(rule.scope(), typed.type(), Values.quote(value), rule.name()));
          }
        };
    return new BoundRule(
        owner, coverage, index, rule instanceof Key || rule instanceof Required, null, type);
  }

  /** The rule that a strict property of a node table makes, which may be its key. */
  static BoundRule implied(Catalog catalog, StoredProperty property, long commit) {
    var table = (StoredNodes) property.table();
    var coverage =
        new Coverage(catalog, Scope.nodes(table.nameAt(commit), property.nameAt(commit)), table);
    PrimaryKey key = property.role == StoredProperty.Role.KEY ? table.key(commit) : null;
    ValueIndex index = key == null ? null : new ValueIndex(coverage, key.otherTables, true);
    TypeCheck type =
        value -> {
          if (!property.accepts(value)) {
            throw property.misfit(value);
          }
        };
    return new BoundRule(property, coverage, index, key != null, key, type);
  }

  Scope scope() {
    return coverage.scope();
  }

  /** Whether it still binds a row that it once did. For the writer. */
  boolean stillBinds(StoredTable table, int row) {
    return owner.isIn(coverage.catalog())
        && table.isIn(coverage.catalog())
        && table.exists(row, LATEST)
        && coverage.includes(table, row, NOW, LATEST);
  }

  void requireType(List<@Nullable Object> values) {
    Object value = values.getFirst();
    if (value != null) {
      type.require(value);
    }
  }

  void requirePresent(StoredTable table, int row, List<@Nullable Object> values, long version) {
    if (required && values.contains(null)) {
      throw Violations.missing(scope(), table, row, values, version);
    }
  }

  /** Another node or edge that rules these values out for a row, or {@link Ids#NULL}. */
  long rival(
      StoredTable table, int row, List<@Nullable Object> values, Version reader, long commit) {
    if (index == null || !index.isUnique() || values.contains(null)) {
      return Ids.NULL;
    }
    if (key != null) {
      int holder = key.find(requireNonNull(values.getFirst()), reader.version);
      StoredTable home = key.property.table();
      if (holder != NONE && !(holder == row && home.equals(table))) {
        return Ids.of(home.id, holder);
      }
    }
    IndexCursor holders = index.seek(IndexRange.equal(values), false, reader, commit);
    long holder = holders.next();
    return Ids.table(holder) == table.id && Ids.row(holder) == row && holder != Ids.NULL
        ? holders.next()
        : holder;
  }

  /** Throws if the graph breaks it. */
  void verify(long commit, long version) {
    if (index != null && !index.isUnique()) {
      return;
    }
    var reader = new Version(version);
    coverage.forEach(
        commit,
        version,
        (table, row) -> {
          List<@Nullable Object> values = coverage.values(table, row, commit, version);
          requireType(values);
          requirePresent(table, row, values, version);
          long rival = rival(table, row, values, reader, commit);
          if (rival != Ids.NULL) {
            throw Violations.notUnique(coverage, Ids.of(table.id, row), rival, values, version);
          }
        });
  }
}
