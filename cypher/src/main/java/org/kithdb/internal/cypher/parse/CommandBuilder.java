package org.kithdb.internal.cypher.parse;

import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.SchemaCommand;
import org.kithdb.internal.cypher.ast.SchemaCommand.Subject;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.*;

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
              new SchemaCommand.Create(
                  Subject.INDEX,
                  title(it.title),
                  marks.name(it.bearer().name()),
                  property(it.bearer(), it.properties()),
                  it.ifNotExists() != null);
          case CreateIndexOnContext it ->
              new SchemaCommand.Create(
                  Subject.INDEX,
                  null,
                  marks.name(it.labelled().label),
                  marks.name(it.labelled().key),
                  false);
          case CreateConstraintContext it ->
              new SchemaCommand.Create(
                  Subject.CONSTRAINT,
                  title(it.title),
                  label(it.uniqueness()),
                  property(it.uniqueness()),
                  it.ifNotExists() != null);
          case DropByNameContext it ->
              new SchemaCommand.DropByName(
                  it.INDEX() != null ? Subject.INDEX : Subject.CONSTRAINT,
                  marks.name(it.title),
                  it.EXISTS() != null);
          case DropIndexOnContext it ->
              new SchemaCommand.DropOn(
                  Subject.INDEX, marks.name(it.labelled().label), marks.name(it.labelled().key));
          case DropConstraintOnContext it ->
              new SchemaCommand.DropOn(
                  Subject.CONSTRAINT, label(it.uniqueness()), property(it.uniqueness()));
          case ShowContext it ->
              new SchemaCommand.Show(
                  it.INDEX() != null || it.INDEXES() != null ? Subject.INDEX : Subject.CONSTRAINT);
          default -> throw new AssertionError(rule.getClass());
        });
  }

  private @Nullable String title(@Nullable VariableContext title) {
    return title == null ? null : marks.name(title);
  }

  private String label(UniquenessContext rule) {
    return marks.name(rule.bearer().name());
  }

  private String property(UniquenessContext rule) {
    return property(rule.bearer(), rule.properties());
  }

  private String property(BearerContext bearer, PropertiesContext property) {
    String declared = marks.name(bearer.variable());
    String used = marks.name(property.variable());
    if (!used.equals(declared)) {
      throw marks.error(
          property.variable().getStart(),
          "UndefinedVariable",
          "The variable %s is not defined. Did you mean %s?".formatted(used, declared));
    }
    return marks.name(property.name());
  }
}
