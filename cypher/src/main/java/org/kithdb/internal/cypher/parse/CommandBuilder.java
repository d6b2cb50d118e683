package org.kithdb.internal.cypher.parse;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.cypher.ast.Clause;
import org.kithdb.internal.cypher.ast.Expr;
import org.kithdb.internal.cypher.ast.Parsed;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.SchemaCommand.Subject;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.BearerContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CommandContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ConstraintContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CreateConstraintContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CreateIndexContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.CreateIndexOnContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.DropByNameContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.DropConstraintOnContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.DropIndexOnContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.KeyOfContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.LabelledContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.PropertiesContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.RequirementContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.SettingsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShowContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShowTransactionsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TerminateContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TitleContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TypeNameContext;
import org.kithdb.schema.Index;
import org.kithdb.schema.Key;
import org.kithdb.schema.PropertyType;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.Typed;
import org.kithdb.schema.Unique;

/** Builds the commands about indexes and constraints. */
final class CommandBuilder {
  private final Marks marks;
  private final ClauseBuilder clauses;

  CommandBuilder(Marks marks, ClauseBuilder clauses) {
    this.marks = marks;
    this.clauses = clauses;
  }

  Parsed parsed(Parsed.Mode mode, CommandContext rule, Source source) {
    var listings = new ShowBuilder(marks, clauses);
    return switch (rule) {
      case ShowContext it -> new Parsed(mode, listings.query(it), null, source);
      case ShowTransactionsContext it -> new Parsed(mode, listings.query(it), null, source);
      case TerminateContext it -> new Parsed(mode, listings.query(it), null, source);
      default -> new Parsed(mode, arguments(rule), marks.at(rule, command(rule)), source);
    };
  }

  private SchemaCommand command(CommandContext rule) {
    return switch (rule) {
      case CreateIndexContext it when it.FULLTEXT() != null || it.VECTOR() != null ->
          searchIndex(it);
      case CreateIndexContext it -> new SchemaCommand.Create(index(it), it.ifNotExists() != null);
      case CreateIndexOnContext it -> new SchemaCommand.Create(index(it.labelled()), false);
      case CreateConstraintContext it ->
          new SchemaCommand.Create(constraint(it.constraint()), it.ifNotExists() != null);
      case DropByNameContext it ->
          new SchemaCommand.DropByName(
              it.INDEX() != null ? Subject.INDEX : Subject.CONSTRAINT, it.EXISTS() != null);
      case DropIndexOnContext it -> new SchemaCommand.DropOn(index(it.labelled()));
      case DropConstraintOnContext it -> new SchemaCommand.DropOn(constraint(it.constraint()));
      default -> throw new AssertionError(rule.getClass());
    };
  }

  private Clause.Query arguments(CommandContext rule) {
    TitleContext title = rule.getRuleContext(TitleContext.class, 0);
    SettingsContext settings = rule.getRuleContext(SettingsContext.class, 0);
    Expr name =
        title != null && title.parameter() != null
            ? clauses.expressions().parameter(title.parameter())
            : new Expr.Literal(title == null ? null : marks.name(title.variable()));
    Expr options =
        settings == null
            ? new Expr.Literal(null)
            : settings.map() != null
                ? clauses.expressions().map(settings.map())
                : clauses.expressions().parameter(settings.parameter());
    List<Clause.Item> items =
        List.of(new Clause.Item(name, null, "name"), new Clause.Item(options, null, "options"));
    var result = new Clause.Return(Clause.Projection.of(items));
    return new Clause.Query(List.of(List.of(result)), false);
  }

  private SchemaCommand searchIndex(CreateIndexContext rule) {
    boolean fullText = rule.FULLTEXT() != null;
    BearerContext bearer = rule.bearer();
    List<KeyOfContext> keys =
        rule.eachOf() != null ? rule.eachOf().keyOf() : rule.properties().keyOf();
    if (fullText && rule.eachOf() == null) {
      throw marks.unexpected(
          rule.properties().getStart(), "A full-text index needs ON EACH [n.title, n.body].");
    }
    if (!fullText && (rule.eachOf() != null || keys.size() > 1 || bearer.name().size() > 1)) {
      throw marks.unexpected(
          bearer.getStart(),
          "A vector index has one label or type and one property: FOR (n:Doc) ON n.embedding.");
    }
    return new SchemaCommand.CreateSearchIndex(
        fullText,
        bearer.LBRACKET() != null,
        bearer.name().stream().map(marks::name).toList(),
        keys(bearer, keys),
        rule.ifNotExists() != null);
  }

  /** The one ordered tree takes points too. */
  private Rule index(CreateIndexContext rule) {
    if (rule.eachOf() != null) {
      throw marks.unexpected(
          rule.eachOf().getStart(), "ON EACH is for a full-text index. Write ON (n.name).");
    }
    var index = new Index(scope(rule.bearer(), rule.properties()), rule.TEXT() != null, "");
    return index.with(index.scope(), index.defaultName());
  }

  private Rule index(LabelledContext rule) {
    List<String> keys = rule.keys.stream().map(marks::name).toList();
    return new Index(at(rule, () -> new Scope(false, marks.name(rule.label), keys)));
  }

  private Rule constraint(ConstraintContext rule) {
    Scope scope = scope(rule.bearer(), rule.properties());
    RequirementContext it = rule.requirement();
    if (it.entity != null && scope.onEdges() == (it.NODE() != null)) {
      throw marks.unexpected(
          it.entity,
          "The pattern is that of a %s. Write %s here, or leave the word out."
              .formatted(
                  scope.onEdges() ? "relationship" : "node",
                  scope.onEdges() ? "RELATIONSHIP" : "NODE"));
    }
    if (it.typeName() != null) {
      PropertyType type = type(it.typeName());
      return at(rule.properties(), () -> new Typed(scope, type));
    }
    return it.UNIQUE() != null
        ? new Unique(scope)
        : it.KEY() != null ? new Key(scope) : new Required(scope);
  }

  private PropertyType type(TypeNameContext rule) {
    String words = rule.children.stream().map(ParseTree::getText).collect(Collectors.joining(" "));
    return at(rule, () -> PropertyType.parse(words));
  }

  private Scope scope(BearerContext bearer, PropertiesContext properties) {
    if (bearer.name().size() > 1) {
      throw marks.unexpected(
          bearer.name(1).getStart(), "Only a full-text index can have several labels or types.");
    }
    List<String> keys = keys(bearer, properties.keyOf());
    return at(
        properties, () -> new Scope(bearer.LBRACKET() != null, marks.name(bearer.name(0)), keys));
  }

  private List<String> keys(BearerContext bearer, List<KeyOfContext> keys) {
    String declared = marks.name(bearer.variable());
    for (KeyOfContext key : keys) {
      String used = marks.name(key.variable());
      if (!used.equals(declared)) {
        throw marks.error(
            key.getStart(),
            "UndefinedVariable",
            "The variable %s is not defined. Did you mean %s?".formatted(used, declared));
      }
    }
    return keys.stream().map(key -> marks.name(key.name())).toList();
  }

  /** Gives the schema's refusal of a part its place in the text. */
  private <T> T at(ParserRuleContext rule, Supplier<T> part) {
    try {
      return part.get();
    } catch (SchemaException refused) {
      throw marks.unexpected(rule.getStart(), String.valueOf(refused.getMessage()));
    }
  }
}
