package org.kithdb.internal.cypher.update;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kithdb.WriteTx;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Index;
import org.kithdb.schema.Rule;

/** Creates and drops indexes and constraints. */
public final class SchemaCommands {
  private SchemaCommands() {}

  /** Runs a command, given the values of its name and its options. */
  public static QueryResult run(
      SchemaCommand command, @Nullable Object title, @Nullable Object options, WriteTx tx) {
    if (!(title instanceof String
            || (title == null && !(command instanceof SchemaCommand.DropByName)))
        || !(options == null || options instanceof Map)) {
      throw new QueryException(
          QueryException.Kind.TYPE,
          "InvalidArgumentType",
          "The name of an index or a constraint must be a string, and its OPTIONS a map.");
    }
    String name = (String) title;
    List<Rule> known = GraphReader.of(tx).schema().declarations(Rule.class);
    return switch (command) {
      case SchemaCommand.Create it -> create(it, name, known, tx);
      case SchemaCommand.CreateSearchIndex _ ->
          throw new QueryException(
              QueryException.Kind.UNSUPPORTED,
              "UnsupportedIndex",
              "Kith does not support full-text or vector indexes.");
      case SchemaCommand.DropByName it -> drop(it, String.valueOf(name), known, tx);
      case SchemaCommand.DropOn it ->
          drop(
              known.stream()
                  .filter(it.rule()::isLike)
                  .findFirst()
                  .orElseThrow(
                      () -> missing(subject(it.rule()), "on %s.".formatted(it.rule().scope()))),
              tx);
    };
  }

  private static QueryResult create(
      SchemaCommand.Create command, @Nullable String given, List<Rule> known, WriteTx tx) {
    Rule unnamed = command.rule();
    Rule twin = known.stream().filter(unnamed::isLike).findFirst().orElse(null);
    if (twin != null && command.ifNotExists()) {
      return changed(twin, 0, 0);
    }
    if (twin != null) {
      throw new QueryException(
          QueryException.Kind.SEMANTIC,
          "EquivalentSchemaRuleAlreadyExists",
          "The %s %s is already on %s. Add IF NOT EXISTS, or drop it first."
              .formatted(noun(subject(twin)), twin.name(), twin.scope()));
    }
    String name = given != null ? given : freeName(unnamed.name(), known);
    if (find(name, known).isPresent()) {
      throw new QueryException(
          QueryException.Kind.SEMANTIC,
          "NameAlreadyExists",
          "Another index or constraint is called %s. Choose another name.".formatted(name));
    }
    tx.declare(unnamed.with(unnamed.scope(), name));
    return changed(unnamed, 1, 0);
  }

  private static String freeName(String wanted, List<Rule> known) {
    String name = wanted;
    for (int suffix = 2; find(name, known).isPresent(); suffix++) {
      name = wanted + "_" + suffix;
    }
    return name;
  }

  private static QueryResult drop(
      SchemaCommand.DropByName command, String name, List<Rule> known, WriteTx tx) {
    Rule found = find(name, known).orElse(null);
    if (found == null && command.ifExists()) {
      return new QueryResult(List.of(), List.of(), Changes.NONE, List.of(), List.of());
    }
    if (found == null) {
      throw missing(
          command.subject(),
          "called %s.%s"
              .formatted(name, Suggestion.of(name, known.stream().map(Rule::name).toList())));
    }
    if (subject(found) != command.subject()) {
      throw missing(
          command.subject(),
          "called %s. Use DROP %s for that name.".formatted(name, subject(found)));
    }
    return drop(found, tx);
  }

  private static QueryResult drop(Rule declaration, WriteTx tx) {
    tx.declare(new Drop(declaration.name()));
    return changed(declaration, 0, 1);
  }

  private static Optional<Rule> find(String name, List<Rule> known) {
    return known.stream().filter(it -> it.name().equals(name)).findFirst();
  }

  private static SchemaCommand.Subject subject(Rule declaration) {
    return declaration instanceof Index
        ? SchemaCommand.Subject.INDEX
        : SchemaCommand.Subject.CONSTRAINT;
  }

  private static String noun(SchemaCommand.Subject subject) {
    return subject.name().toLowerCase(Locale.ROOT);
  }

  private static QueryException missing(SchemaCommand.Subject subject, String which) {
    return new QueryException(
        QueryException.Kind.SEMANTIC,
        "SchemaRuleNotFound",
        "There is no %s %s".formatted(noun(subject), which));
  }

  private static QueryResult changed(Rule declaration, int added, int removed) {
    Changes changes =
        declaration instanceof Index
            ? new Changes(0, 0, 0, 0, 0, 0, 0, added, removed, 0, 0)
            : new Changes(0, 0, 0, 0, 0, 0, 0, 0, 0, added, removed);
    return new QueryResult(List.of(), List.of(), changes, List.of(), List.of());
  }
}
