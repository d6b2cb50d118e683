package org.kithdb.internal.cypher.procedure;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.apoc.Bag;
import org.kithdb.internal.cypher.routine.Config;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.TickingRegex;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.Values;

/** Settles a property that two merged nodes or edges both have. */
final class PropertyPolicy {
  private enum Rule {
    DISCARD,
    OVERWRITE,
    COMBINE
  }

  private record Choice(String key, TickingRegex keys, Rule rule) {}

  private final Budget budget;
  private final List<Choice> choices = new ArrayList<>();
  private final Rule otherwise;
  private final boolean alwaysList;

  /** Unless the setting {@code properties} says otherwise, nodes overwrite and edges combine. */
  PropertyPolicy(Config config, boolean forEdges, Invocation call) {
    budget = call.budget;
    alwaysList = config.flag("singleElementAsArray", false);
    Object setting = config.get("properties");
    if (setting instanceof Map<?, ?> rules) {
      Invocation.asMap(rules)
          .forEach((key, rule) -> choices.add(new Choice(key, call.regex(key), rule(rule, call))));
      otherwise = Rule.OVERWRITE;
    } else {
      otherwise = setting != null ? rule(setting, call) : forEdges ? Rule.COMBINE : Rule.OVERWRITE;
    }
  }

  private static Rule rule(@Nullable Object name, Invocation call) {
    return switch (name instanceof String text ? text.toLowerCase(Locale.ROOT) : "") {
      case "discard" -> Rule.DISCARD;
      case "overwrite", "override" -> Rule.OVERWRITE;
      case "combine" -> Rule.COMBINE;
      default ->
          throw call.invalid(
              "needs 'discard', 'overwrite' or 'combine' for properties, but was given %s."
                  .formatted(Errors.describe(name)));
    };
  }

  /** Adds the properties of a later node or edge to those so far. */
  void fold(Map<String, Object> merged, Map<String, ? extends @Nullable Object> later) {
    later.forEach(
        (key, value) ->
            merged.merge(
                key,
                requireNonNull(value),
                (first, second) ->
                    switch (ruleOf(key)) {
                      case DISCARD -> first;
                      case OVERWRITE -> second;
                      case COMBINE -> combine(first, second);
                    }));
  }

  /** A key's own rule goes before that of a pattern. */
  private Rule ruleOf(String key) {
    return Stream.concat(
            choices.stream().filter(it -> it.key().equals(key)),
            choices.stream().filter(it -> it.keys().matches(key)))
        .findFirst()
        .map(Choice::rule)
        .orElse(otherwise);
  }

  private Object combine(Object first, Object second) {
    var values = new Bag(Values.asList(first), budget);
    Values.asList(second).forEach(values::add);
    List<?> list = values.distinct().toList();
    return list.size() == 1 && !alwaysList ? requireNonNull(list.getFirst()) : list;
  }
}
