package org.kithdb.internal.cypher.parse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PreambleContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TuningContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.UseContext;

/** Checks what stands before a query: EXPLAIN or PROFILE, the options after CYPHER, and USE. */
record Preambles(Marks marks) {
  /** The names that a client may give the one graph of a database. */
  private static final Set<String> GRAPHS = Set.of("kith", "neo4j");

  /** They choose among Neo4j's planners and runtimes, and none of them changes a result. */
  private static final Map<String, List<String>> OPTIONS =
      Map.of(
          "runtime", List.of("slotted", "pipelined", "parallel", "interpreted", "legacy"),
          "planner", List.of("cost", "idp", "dp"),
          "connectcomponentsplanner", List.of("greedy", "idp"),
          "updatestrategy", List.of("eager"),
          "expressionengine", List.of("interpreted", "compiled"),
          "operatorengine", List.of("interpreted", "compiled"),
          "interpretedpipesfallback", List.of("disabled", "whitelisted_plans_only", "all"),
          "replan", List.of("force", "skip"),
          "inferschemaparts", List.of("off", "most_selective_label"));

  Parsed.Mode mode(List<PreambleContext> preambles) {
    Parsed.Mode mode = Parsed.Mode.RUN;
    for (PreambleContext preamble : preambles) {
      if (preamble.CYPHER() != null) {
        checkVersion(preamble.version);
        preamble.tuning().forEach(this::checkOption);
      } else if (mode != Parsed.Mode.RUN) {
        throw marks.unexpected(
            preamble.getStart(), "A statement takes one EXPLAIN or PROFILE. Remove this one.");
      } else {
        mode = preamble.EXPLAIN() != null ? Parsed.Mode.EXPLAIN : Parsed.Mode.PROFILE;
      }
    }
    return mode;
  }

  private void checkVersion(@Nullable Token version) {
    if (version != null && !version.getText().equals("5")) {
      throw marks.unsupported(
          version,
          "Kith does not support this version of Cypher. Write CYPHER 5, or leave the version out.");
    }
  }

  private void checkOption(TuningContext option) {
    List<String> values = OPTIONS.get(marks.name(option.key).toLowerCase(Locale.ROOT));
    if (values == null) {
      throw marks.unexpected(option.getStart(), "There is no such query option. Leave it out.");
    }
    String value = marks.name(option.value).toLowerCase(Locale.ROOT);
    if (!value.equals("default") && !values.contains(value)) {
      throw marks.unexpected(
          option.value.getStart(),
          "This option takes %s or default.".formatted(String.join(", ", values)));
    }
  }

  void checkGraph(@Nullable UseContext use) {
    if (use == null) {
      return;
    }
    String name =
        use.name().stream()
            .map(marks::name)
            .collect(Collectors.joining("."))
            .toLowerCase(Locale.ROOT);
    if (name.equals("system")) {
      throw marks.unsupported(
          use.name(0).getStart(),
          "Kith does not support USE system. Run SHOW without it, and manage users with kith user.");
    }
    if (!GRAPHS.contains(name)) {
      throw marks.unsupported(
          use.name(0).getStart(),
          "Kith does not support USE of another graph. A database holds one, named neo4j or kith.");
    }
  }
}
