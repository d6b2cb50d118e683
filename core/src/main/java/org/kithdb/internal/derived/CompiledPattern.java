package org.kithdb.internal.derived;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Element;
import org.kithdb.internal.catalog.Identifiers;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredLabel;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.schema.Pattern;

/**
 * A {@link Pattern} with its names resolved. A match is an array with a <em>slot</em> for each node
 * variable and then one for each step's edge; a set of slots is a long with a bit for each.
 */
final class CompiledPattern {
  private static final int MAX_STEPS = 16;

  record Step(StoredRelation relation, int source, int target, int edge) {}

  interface Predicate {
    boolean test(int[] match, long version);
  }

  /** A condition, which can be tested once its slots are filled. */
  record Test(long slots, Predicate predicate) {}

  final List<StoredTable> tables = new ArrayList<>();
  final List<Step> steps = new ArrayList<>();
  final List<Test> tests = new ArrayList<>();

  /** The relations and properties whose changes can alter the matches, with the slots they fill. */
  final Map<Element, Long> sensitivity = new LinkedHashMap<>();

  private final String owner;
  private final Map<String, Integer> slots = new HashMap<>();

  /** Compiles the pattern of the derived data named {@code owner}. */
  CompiledPattern(String owner, Pattern pattern, SchemaView schema) {
    this.owner = owner;
    if (pattern.variables().isEmpty() || pattern.steps().size() > MAX_STEPS) {
      throw refusal("it needs at least one node, and can have at most " + MAX_STEPS + " edges");
    }
    pattern.variables().forEach(node -> addSlot(node.name(), schema.table(node.label())));
    pattern.steps().forEach(step -> addStep(step, schema));
    requireConnected(pattern.variables().size());
    if (steps.isEmpty()) {
      watch(tables.getFirst(), 0);
    }
    pattern.conditions().forEach(this::addCondition);
  }

  int slot(String variable) {
    Integer slot = slots.get(variable);
    if (slot == null) {
      throw refusal("it has no variable " + variable);
    }
    return slot;
  }

  int nodeSlot(String variable) {
    if (!(tables.get(slot(variable)) instanceof StoredNodes)) {
      throw refusal(variable + " is an edge, where a node is needed");
    }
    return slot(variable);
  }

  StoredNodes nodes(String variable) {
    return (StoredNodes) tables.get(nodeSlot(variable));
  }

  /**
   * Resolves {@code variable} or {@code variable.property}, and notes that matches depend on it.
   */
  Field field(String name) {
    int dot = name.indexOf('.');
    if (dot < 0) {
      return new Field(slot(name), null);
    }
    int slot = slot(name.substring(0, dot));
    StoredProperty property = tables.get(slot).property(name.substring(dot + 1));
    if (property.packingFor(StoredProperty.Access.INT) == null
        && property.packingFor(StoredProperty.Access.LONG) == null) {
      throw refusal(name + " must be an INT, a LONG, a DATE or a DATETIME");
    }
    // A list or a count has no place for a value of another type.
    property.makeStrict();
    watch(property, slot);
    return new Field(slot, property);
  }

  /** Drops the matches in which a field is null. */
  void requirePresent(Field field) {
    StoredProperty property = field.property();
    int slot = field.slot();
    if (property != null) {
      tests.add(new Test(1L << slot, (match, version) -> !property.isNull(match[slot], version)));
    }
  }

  Set<StoredProperty> properties() {
    return sensitivity.keySet().stream()
        .filter(StoredProperty.class::isInstance)
        .map(StoredProperty.class::cast)
        .collect(Collectors.toSet());
  }

  SchemaException refusal(String reason) {
    return new SchemaException("The pattern of %s cannot be used: %s.".formatted(owner, reason));
  }

  private int addSlot(String name, StoredTable table) {
    if (!name.isEmpty()) {
      Identifiers.requireValid(name);
    }
    if (name.contains(".") || (!name.isEmpty() && slots.put(name, tables.size()) != null)) {
      throw refusal("the variable " + name + " must be declared once, with no dot in its name");
    }
    tables.add(table);
    return tables.size() - 1;
  }

  private void addStep(Pattern.Step step, SchemaView schema) {
    StoredRelation relation =
        schema.ownRelation(nodes(step.source()).name(), step.type(), nodes(step.target()).name());
    int edge = addSlot(step.name(), relation);
    steps.add(new Step(relation, slot(step.source()), slot(step.target()), edge));
    watch(relation, edge);
  }

  private void addCondition(Pattern.Condition condition) {
    switch (condition) {
      case Pattern.HasLabel(String variable, String label, boolean present) -> {
        int slot = slot(variable);
        // This also finds the marks of the nodes that have lost the table's own label.
        StoredLabel known = nodes(variable).findLabel(label, Long.MAX_VALUE);
        StoredProperty bits = (known != null ? known : nodes(variable).label(label)).marks();
        watch(bits, slot);
        tests.add(new Test(1L << slot, (match, v) -> bits.getBoolean(match[slot], v) == present));
      }
      case Pattern.Different(String leftName, String rightName) -> {
        Field left = field(leftName);
        Field right = field(rightName);
        long needed = (1L << left.slot()) | (1L << right.slot());
        tests.add(new Test(needed, (match, v) -> left.read(match, v) != right.read(match, v)));
      }
      case Pattern.Between(String name, long min, long max) -> {
        Field field = field(name);
        tests.add(
            new Test(1L << field.slot(), (match, v) -> within(field.read(match, v), min, max)));
      }
    }
  }

  private static boolean within(long value, long min, long max) {
    return min <= value && value <= max;
  }

  private void watch(Element element, int slot) {
    sensitivity.merge(element, 1L << slot, (a, b) -> a | b);
  }

  private void requireConnected(int nodes) {
    long reached = 1;
    for (int round = 0; round < steps.size(); round++) {
      for (Step step : steps) {
        long ends = (1L << step.source()) | (1L << step.target());
        reached |= (reached & ends) != 0 ? ends : 0;
      }
    }
    if (Long.bitCount(reached) != nodes) {
      throw refusal("its edges must connect all its nodes");
    }
  }
}
