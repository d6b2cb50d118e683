package org.kithdb.internal.cypher.parse;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.SchemaCommand.Subject;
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
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShowConstraintsContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ShowIndexesContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TypeNameContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.VariableContext;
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

  CommandBuilder(Marks marks) {
    this.marks = marks;
  }

  SchemaCommand command(CommandContext rule) {
    return marks.at(
        rule,
        switch (rule) {
          case CreateIndexContext it ->
              new SchemaCommand.Create(index(it), title(it.title), it.ifNotExists() != null);
          case CreateIndexOnContext it ->
              new SchemaCommand.Create(index(it.labelled()), null, false);
          case CreateConstraintContext it ->
              new SchemaCommand.Create(
                  constraint(it.constraint()), title(it.title), it.ifNotExists() != null);
          case DropByNameContext it ->
              new SchemaCommand.DropByName(
                  it.INDEX() != null ? Subject.INDEX : Subject.CONSTRAINT,
                  marks.name(it.title),
                  it.EXISTS() != null);
          case DropIndexOnContext it -> new SchemaCommand.DropOn(index(it.labelled()));
          case DropConstraintOnContext it -> new SchemaCommand.DropOn(constraint(it.constraint()));
          case ShowIndexesContext it ->
              new SchemaCommand.Show(
                  Subject.INDEX, it.RANGE() != null ? "RANGE" : it.TEXT() != null ? "TEXT" : null);
          case ShowConstraintsContext _ -> new SchemaCommand.Show(Subject.CONSTRAINT, null);
          default -> throw new AssertionError(rule.getClass());
        });
  }

  private @Nullable String title(@Nullable VariableContext title) {
    return title == null ? null : marks.name(title);
  }

  private Rule index(CreateIndexContext rule) {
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
    String declared = marks.name(bearer.variable());
    for (KeyOfContext key : properties.keyOf()) {
      String used = marks.name(key.variable());
      if (!used.equals(declared)) {
        throw marks.error(
            key.getStart(),
            "UndefinedVariable",
            "The variable %s is not defined. Did you mean %s?".formatted(used, declared));
      }
    }
    List<String> keys = properties.keyOf().stream().map(key -> marks.name(key.name())).toList();
    return at(
        properties, () -> new Scope(bearer.LBRACKET() != null, marks.name(bearer.name()), keys));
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
