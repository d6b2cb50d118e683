package org.kithdb.internal.cypher.bind;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.ast.Variable;

/** Steps, and the names and variables of the columns that they return, if any. */
record Table(List<Step> steps, List<String> columns, List<Variable> outputs) {
  static Table of(List<Step> steps, Map<String, Variable> columns) {
    return new Table(steps, List.copyOf(columns.keySet()), List.copyOf(columns.values()));
  }

  /** Its variables, for the same columns in another order. */
  List<Variable> outputsOf(List<String> order) {
    Map<String, Variable> byName = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      byName.put(columns.get(i), outputs.get(i));
    }
    return order.stream().map(name -> Objects.requireNonNull(byName.get(name))).toList();
  }
}
