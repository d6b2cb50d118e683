package org.kithdb.internal.cypher.parse;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.CypherType;
import org.kithdb.internal.cypher.ast.CypherType.Kind;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.ListSuffixContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.NotNullContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TypeBaseContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TypeContext;
import org.kithdb.internal.cypher.parse.grammar.CypherParser.TypePartContext;

/** Builds the types of type predicates. */
record TypeBuilder(Marks marks) {
  private static final Map<String, CypherType> NAMES = names();

  private static Map<String, CypherType> names() {
    Map<String, CypherType> names = new HashMap<>();
    EnumSet.complementOf(EnumSet.of(Kind.LIST))
        .forEach(kind -> names.put(kind.spelling(), CypherType.of(kind)));
    Map.of(
            Kind.BOOLEAN, List.of("BOOL"),
            Kind.STRING, List.of("VARCHAR"),
            Kind.INTEGER, List.of("INT", "SIGNED INTEGER"),
            Kind.LOCAL_TIME, List.of("TIME WITHOUT TIMEZONE"),
            Kind.ZONED_TIME, List.of("TIME WITH TIMEZONE"),
            Kind.LOCAL_DATETIME, List.of("TIMESTAMP WITHOUT TIMEZONE"),
            Kind.ZONED_DATETIME, List.of("TIMESTAMP WITH TIMEZONE"),
            Kind.NODE, List.of("ANY NODE", "VERTEX", "ANY VERTEX"),
            Kind.RELATIONSHIP, List.of("ANY RELATIONSHIP", "EDGE", "ANY EDGE"),
            Kind.MAP, List.of("ANY MAP"))
        .forEach((kind, synonyms) -> synonyms.forEach(it -> names.put(it, CypherType.of(kind))));
    names.put("NULL", CypherType.of());
    names.put("NOTHING", CypherType.of().notNull());
    names.put("ANY", CypherType.of(Kind.values()));
    names.put("ANY VALUE", CypherType.of(Kind.values()));
    names.put("PROPERTY VALUE", propertyValue());
    names.put("ANY PROPERTY VALUE", propertyValue());
    return Map.copyOf(names);
  }

  /** A simple value, or a list of one kind of them. Numbers count as one kind. */
  private static CypherType propertyValue() {
    List<CypherType> members = new ArrayList<>();
    for (Kind kind : EnumSet.range(Kind.BOOLEAN, Kind.POINT)) {
      members.add(CypherType.of(kind));
      members.add(CypherType.of(kind).notNull().list());
    }
    members.add(CypherType.of(Kind.INTEGER, Kind.FLOAT).notNull().list());
    return CypherType.union(members);
  }

  CypherType of(TypeContext rule) {
    List<CypherType> members = rule.typePart().stream().map(this::part).toList();
    boolean mixed =
        members.stream()
                .filter(it -> !it.kinds().isEmpty() || !it.lists().isEmpty())
                .map(CypherType::nullable)
                .distinct()
                .count()
            > 1;
    if (mixed) {
      throw marks.unexpected(
          rule.getStart(), "Write NOT NULL after every type of a union, or after none.");
    }
    return CypherType.union(members);
  }

  private CypherType part(TypePartContext rule) {
    CypherType type = restricted(base(rule.typeBase()), rule.notNull());
    List<ListSuffixContext> suffixes = rule.listSuffix();
    Limit.NESTING.check(type.depth() + suffixes.size());
    for (ListSuffixContext suffix : suffixes) {
      type = restricted(type.list(), suffix.notNull());
    }
    return type;
  }

  private static CypherType restricted(CypherType type, @Nullable NotNullContext notNull) {
    return notNull == null ? type : type.notNull();
  }

  private CypherType base(TypeBaseContext rule) {
    if (rule.type() != null) {
      CypherType inner = of(rule.type());
      return rule.getStart().getText().equalsIgnoreCase("ANY") ? inner : inner.list();
    }
    String words = rule.children.stream().map(ParseTree::getText).collect(Collectors.joining(" "));
    CypherType type = NAMES.get(words.toUpperCase(Locale.ROOT).replace("TIME ZONE", "TIMEZONE"));
    if (type == null) {
      throw marks.unexpected(
          rule.getStart(),
          "This is no type. Write one such as INTEGER, STRING, ZONED DATETIME, NODE or LIST<FLOAT>.");
    }
    return type;
  }
}
