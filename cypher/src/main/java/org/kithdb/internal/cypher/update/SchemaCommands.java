package org.kithdb.internal.cypher.update;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.WriteTx;
import org.kithdb.internal.binding.Suggestion;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.SchemaCommand.Subject;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.query.Changes;
import org.kithdb.query.QueryException;
import org.kithdb.query.QueryResult;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Index;
import org.kithdb.schema.Rule;
import org.kithdb.schema.SearchIndex;

/**
 * Creates and drops indexes and constraints. Its errors have the details that Neo4j's clients tell
 * apart.
 */
public final class SchemaCommands {
  private static final QueryResult UNCHANGED =
      new QueryResult(List.of(), List.of(), Changes.NONE, List.of(), List.of());

  /** A rule or a search index, which share their names. */
  private record Entry(Declaration declaration, String name, Subject subject, String scope) {
    static Entry of(Rule rule) {
      return new Entry(
          rule,
          rule.name(),
          rule instanceof Index ? Subject.INDEX : Subject.CONSTRAINT,
          rule.scope().toString());
    }

    static Entry of(SearchIndex index) {
      String scope = String.join("|", index.labels()) + "." + String.join(", ", index.properties());
      return new Entry(index, index.name(), Subject.INDEX, scope);
    }

    /** Whether another is of the same kind and covers the same, whatever its name and options. */
    boolean isLike(Entry other) {
      return switch (declaration) {
        case Rule rule -> other.declaration instanceof Rule that && rule.isLike(that);
        case SearchIndex index ->
            other.declaration instanceof SearchIndex that
                && index.getClass() == that.getClass()
                && index.onEdges() == that.onEdges()
                && index.labels().equals(that.labels())
                && index.properties().equals(that.properties());
        default -> false;
      };
    }

    String word() {
      return subject == Subject.INDEX ? "Index" : "Constraint";
    }
  }

  private final WriteTx tx;
  private final List<Entry> known;

  private SchemaCommands(WriteTx tx) {
    this.tx = tx;
    SchemaView schema = GraphReader.of(tx).schema();
    known =
        Stream.concat(
                schema.declarations(Rule.class).stream().map(Entry::of),
                schema.declarations(SearchIndex.class).stream().map(Entry::of))
            .toList();
  }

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
    var commands = new SchemaCommands(tx);
    return switch (command) {
      case SchemaCommand.Create(Rule rule, boolean ifNotExists) ->
          commands.create(
              name, rule.name(), chosen -> Entry.of(rule.with(rule.scope(), chosen)), ifNotExists);
      case SchemaCommand.CreateSearchIndex it ->
          commands.create(
              name,
              defaultName(it),
              chosen -> Entry.of(IndexOptions.declaration(it, chosen, options)),
              it.ifNotExists());
      case SchemaCommand.DropByName it -> commands.drop(it, String.valueOf(name));
      case SchemaCommand.DropOn it -> commands.dropLike(Entry.of(it.rule()));
    };
  }

  private static String defaultName(SchemaCommand.CreateSearchIndex command) {
    return (command.fullText() ? "fulltext_" : "vector_")
        + (command.onEdges() ? "edge_" : "")
        + command.labels().getFirst()
        + "_"
        + command.properties().getFirst();
  }

  private QueryResult create(
      @Nullable String given,
      String defaultName,
      Function<String, Entry> named,
      boolean ifNotExists) {
    Entry wanted = named.apply(given != null ? given : freeName(defaultName));
    Entry twin = known.stream().filter(wanted::isLike).findFirst().orElse(null);
    Entry namesake = find(wanted.name).orElse(null);
    // An index of that name does not keep the promise of a constraint.
    boolean nameWillDo =
        namesake != null
            && (wanted.subject == Subject.INDEX || namesake.subject == Subject.CONSTRAINT);
    if (ifNotExists && (twin != null || nameWillDo)) {
      return UNCHANGED;
    }
    if (twin != null) {
      throw new QueryException(
          QueryException.Kind.SEMANTIC,
          twin.name.equals(given != null ? given : defaultName)
              ? "EquivalentSchemaRuleAlreadyExists"
              : twin.word() + "AlreadyExists",
          "The %s %s is already on %s. Add IF NOT EXISTS, or drop it first."
              .formatted(noun(twin.subject), twin.name, twin.scope));
    }
    if (namesake != null) {
      throw new QueryException(
          QueryException.Kind.SEMANTIC,
          namesake.word() + "WithNameAlreadyExists",
          "Another index or constraint is called %s. Choose another name.".formatted(wanted.name));
    }
    tx.declare(wanted.declaration);
    return changed(wanted, 1, 0);
  }

  private String freeName(String wanted) {
    String name = wanted;
    for (int suffix = 2; find(name).isPresent(); suffix++) {
      name = wanted + "_" + suffix;
    }
    return name;
  }

  private QueryResult drop(SchemaCommand.DropByName command, String name) {
    Entry found = find(name).orElse(null);
    if (found == null && command.ifExists()) {
      return UNCHANGED;
    }
    if (found == null) {
      throw missing(
          command.subject(),
          "called %s.%s"
              .formatted(name, Suggestion.of(name, known.stream().map(Entry::name).toList())));
    }
    if (found.subject != command.subject()) {
      throw missing(
          command.subject(),
          "called %s. Use DROP %s for that name.".formatted(name, found.subject));
    }
    return drop(found);
  }

  private QueryResult dropLike(Entry model) {
    return drop(
        known.stream()
            .filter(model::isLike)
            .findFirst()
            .orElseThrow(() -> missing(model.subject, "on %s.".formatted(model.scope))));
  }

  private QueryResult drop(Entry entry) {
    tx.declare(new Drop(entry.name));
    return changed(entry, 0, 1);
  }

  private Optional<Entry> find(String name) {
    return known.stream().filter(it -> it.name.equals(name)).findFirst();
  }

  private static String noun(Subject subject) {
    return subject.name().toLowerCase(Locale.ROOT);
  }

  private static QueryException missing(Subject subject, String which) {
    return new QueryException(
        QueryException.Kind.SEMANTIC,
        subject == Subject.INDEX ? "IndexDropFailed" : "ConstraintDropFailed",
        "There is no %s %s".formatted(noun(subject), which));
  }

  private static QueryResult changed(Entry entry, int added, int removed) {
    Changes changes =
        entry.subject == Subject.INDEX
            ? new Changes(0, 0, 0, 0, 0, 0, 0, added, removed, 0, 0)
            : new Changes(0, 0, 0, 0, 0, 0, 0, 0, 0, added, removed);
    return new QueryResult(List.of(), List.of(), changes, List.of(), List.of());
  }
}
