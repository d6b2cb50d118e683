package org.kithdb.internal.derived;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.value.Hashes;
import org.kithdb.internal.value.ValueOrder;
import org.kithdb.internal.value.Values;

/** Marks a property as unique, which writers then enforce, once the rows that exist allow it. */
final class UniqueConstraint extends Derivation {
  private record Twins(int first, int second) {}

  private final StoredNodes table;
  private final StoredProperty property;

  UniqueConstraint(Catalog catalog, StoredNodes table, StoredProperty property) {
    super(catalog);
    this.table = table;
    this.property = property;
    property.setUnique(true);
  }

  @Override
  public void end() {
    super.end();
    property.setUnique(false);
  }

  @Override
  public void build() {
    for (StoredLabel label : catalog.elements(StoredLabel.class, Long.MAX_VALUE)) {
      if (label.name().equals(table.name()) && !label.table().equals(table)) {
        requireUnused(label);
      }
    }
    Twins twins = findTwins(LATEST).orElse(null);
    if (twins != null) {
      throw new ConstraintException(
          "%s cannot be unique: %s and %s both have %s. Change one of them."
              .formatted(
                  property,
                  table.describe(twins.first()),
                  table.describe(twins.second()),
                  Values.quote(property.get(twins.first(), LATEST))));
    }
  }

  private void requireUnused(StoredLabel label) {
    for (int row = 0, limit = label.table().rowLimit(LATEST); row < limit; row++) {
      if (label.bits.values.getBit(row, LATEST)) {
        throw new ConstraintException(
            "%s cannot be unique: a constraint can only hold for nodes whose main label is %s, and %s bears it as an extra label. Constrain that node's main label, or use an index."
                .formatted(property, table, label.table().describe(row)));
      }
    }
  }

  @Override
  public void check(long version, Faults faults) {
    findTwins(version)
        .ifPresent(
            twins ->
                faults.add(
                    this, "rows %d and %d are equal".formatted(twins.first(), twins.second())));
  }

  private Optional<Twins> findTwins(long version) {
    long[] byHash =
        IntStream.range(0, table.rowLimit(version))
            .filter(row -> !property.isNull(row, version) && table.bearsMainLabel(row, version))
            .mapToLong(row -> (long) hash(row, version) << 32 | row)
            .sorted()
            .toArray();
    for (int i = 1; i < byHash.length; i++) {
      for (int j = i - 1; j >= 0 && byHash[j] >> 32 == byHash[i] >> 32; j--) {
        var pair = new Twins((int) byHash[j], (int) byHash[i]);
        if (ValueOrder.equal(
            property.get(pair.first(), version), property.get(pair.second(), version))) {
          return Optional.of(pair);
        }
      }
    }
    return Optional.empty();
  }

  private int hash(int row, long version) {
    Object value = property.get(row, version);
    // Neighbouring 64-bit ids share a key, but not their low bits.
    return ValueOrder.kind(value) == ValueOrder.Kind.NONE
        ? row
        : Hashes.hash(
            ValueOrder.key(value) + (value instanceof Number number ? number.longValue() : 0));
  }

  @Override
  public Set<StoredProperty> inputs() {
    return Set.of(property);
  }

  @Override
  public String toString() {
    return "The unique constraint on " + property;
  }
}
