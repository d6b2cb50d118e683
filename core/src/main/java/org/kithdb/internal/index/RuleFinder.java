package org.kithdb.internal.index;

import static org.kithdb.internal.store.Version.LATEST;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.SharedEdges;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Scope;

/** Tells the writer which rules a change concerns. It remembers until the schema changes. */
final class RuleFinder {
  private static final long NOW = Long.MAX_VALUE;
  private static final BoundRule[] NO_RULES = {};

  private final Catalog catalog;
  private final SchemaView schema;
  private Map<String, BoundRule[]> byLabel = new HashMap<>();
  private Map<String, BoundRule[]> byType = new HashMap<>();
  private Map<StoredProperty, BoundRule[]> byProperty = new HashMap<>();
  private @Nullable List<StoredRule> declared;
  private boolean impliesRules = true;

  RuleFinder(Catalog catalog) {
    this.catalog = catalog;
    schema = new SchemaView(catalog, () -> NOW);
  }

  void forget() {
    byLabel = new HashMap<>();
    byType = new HashMap<>();
    byProperty = new HashMap<>();
    declared = null;
  }

  boolean impliesRules() {
    return impliesRules;
  }

  /** Says whether to find the rules that tables imply, beside those that are declared. */
  void implyRules(boolean implies) {
    impliesRules = implies;
    forget();
  }

  /** Whether a table in which a label is new may come under a rule by it. */
  boolean mayHaveRules(String label) {
    return !catalog.rulesOn(label, NOW).isEmpty() || schema.findTable(label).isPresent();
  }

  /** The rules on the label that a node is made with, or on an edge's type. */
  BoundRule[] ofNew(StoredTable table, int row) {
    Element named =
        table instanceof SharedEdges shared ? shared.type(shared.tripleOf(row, LATEST)) : table;
    return on(!(table instanceof StoredNodes), named.nameAt(NOW));
  }

  /** The rules that read a property, or are on the label whose marks it is. */
  BoundRule[] of(StoredProperty property) {
    BoundRule[] rules = byProperty.get(property);
    if (rules == null) {
      rules = property.role == StoredProperty.Role.LABEL ? ofLabel(property) : reading(property);
      byProperty.put(property, rules);
    }
    return rules;
  }

  private BoundRule[] ofLabel(StoredProperty marks) {
    String name = marks.nameAt(NOW);
    return on(false, name.equals(NodeTable.UNLABELLED) ? marks.table().nameAt(NOW) : name);
  }

  private BoundRule[] reading(StoredProperty property) {
    String name = property.nameAt(NOW);
    StoredTable table = property.table();
    if (declared == null) {
      declared = Rules.declared(catalog);
    }
    Stream<String> labels =
        Stream.concat(
            declared.stream()
                .map(rule -> rule.declaration().scope())
                .filter(scope -> scope.properties().contains(name))
                .map(Scope::label),
            schema.propertiesNamed(name).stream()
                .filter(StoredProperty::isStrict)
                .map(namesake -> namesake.table().nameAt(NOW)));
    BoundRule[] rules =
        labels
            .distinct()
            .flatMap(label -> Arrays.stream(on(!(table instanceof StoredNodes), label)))
            .filter(
                rule ->
                    rule.scope().properties().contains(name) && rule.coverage.reaches(table, NOW))
            .toArray(BoundRule[]::new);
    return rules.length == 0 ? NO_RULES : rules;
  }

  private BoundRule[] on(boolean onEdges, String label) {
    Map<String, BoundRule[]> known = onEdges ? byType : byLabel;
    BoundRule[] rules = known.get(label);
    if (rules == null) {
      // A table keeps its own key and types, so they need no rule until another has its label.
      boolean isShared =
          impliesRules
              && !onEdges
              && schema.findTable(label).isPresent()
              && schema.labelled(label).size() > 1;
      rules =
          Stream.concat(
                  isShared ? Rules.implied(catalog, schema.table(label)) : Stream.empty(),
                  catalog.rulesOn(label, NOW).stream().map(rule -> ((StoredRule) rule).bound))
              .filter(rule -> rule.scope().onEdges() == onEdges)
              .toArray(BoundRule[]::new);
      known.put(label, rules);
    }
    return rules;
  }
}
