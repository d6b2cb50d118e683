package org.kithdb.internal.index;

import org.kithdb.error.ConstraintException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Declared;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Faults;
import org.kithdb.internal.tree.OrderedTree;
import org.kithdb.schema.Rule;

/** A declared index or constraint. As an element, it is named for its label or type. */
final class StoredRule extends Element implements Declared {
  final BoundRule bound;
  private final Rule rule;

  StoredRule(Catalog catalog, Rule rule) {
    super(catalog, rule.scope().label());
    this.rule = rule;
    bound =
        BoundRule.declared(catalog, this, rule, () -> new OrderedTree(store, storageName("tree")));
    catalog.addRule(this);
  }

  @Override
  public Rule declaration() {
    return rule;
  }

  @Override
  public void check(long version, Faults faults) {
    if (bound.index != null) {
      bound.index.check(this, version, faults);
    }
    try {
      bound.verify(faults.commit, version);
    } catch (ConstraintException broken) {
      faults.add(this, String.valueOf(broken.getMessage()).replaceFirst("\\.$", ""));
    }
  }

  @Override
  public String toString() {
    return rule.name();
  }
}
