package org.kithdb.internal.cypher.ast;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A set of values, as a type predicate names it.
 *
 * @param kinds those of which it has every value
 * @param lists the types of the items of the other lists that it has
 */
public record CypherType(Set<CypherType.Kind> kinds, List<CypherType> lists, boolean nullable) {
  /** In the order in which a union is written. */
  public enum Kind {
    BOOLEAN,
    STRING,
    INTEGER,
    FLOAT,
    DATE,
    LOCAL_TIME,
    ZONED_TIME,
    LOCAL_DATETIME,
    ZONED_DATETIME,
    DURATION,
    POINT,
    NODE,
    RELATIONSHIP,
    MAP,
    LIST,
    PATH;

    public String spelling() {
      return name().replace('_', ' ');
    }
  }

  public static CypherType of(Kind... kinds) {
    return new CypherType(Set.of(kinds), List.of(), true);
  }

  public static CypherType union(List<CypherType> types) {
    return new CypherType(
        types.stream().flatMap(type -> type.kinds.stream()).collect(Collectors.toSet()),
        types.stream().flatMap(type -> type.lists.stream()).distinct().toList(),
        types.stream().anyMatch(CypherType::nullable));
  }

  public CypherType notNull() {
    return new CypherType(kinds, lists, false);
  }

  /** The type of the lists of this type's values. */
  public CypherType list() {
    return new CypherType(Set.of(), List.of(this), true);
  }

  public boolean includes(CypherType other) {
    return (nullable || !other.nullable)
        && kinds.containsAll(other.kinds)
        && (kinds.contains(Kind.LIST)
            || other.lists.stream()
                .allMatch(items -> lists.stream().anyMatch(own -> own.includes(items))));
  }

  /** How many lists lie one inside another, at most. */
  public int depth() {
    int depth = 0;
    for (CypherType items : lists) {
      depth = Math.max(depth, 1 + items.depth());
    }
    return depth;
  }

  @Override
  public String toString() {
    List<String> members = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      if (kinds.contains(kind)) {
        members.add(kind == Kind.LIST ? "LIST<ANY>" : kind.spelling());
      } else if (kind == Kind.LIST) {
        lists.stream()
            .sorted(
                Comparator.comparingInt(CypherType::size).thenComparingInt(CypherType::firstKind))
            .forEach(items -> members.add("LIST<" + items + ">"));
      }
    }
    if (members.isEmpty()) {
      return nullable ? "NULL" : "NOTHING";
    }
    return members.stream()
        .map(member -> nullable ? member : member + " NOT NULL")
        .collect(Collectors.joining(" | "));
  }

  private int size() {
    return kinds.size() + lists.size();
  }

  @SuppressWarnings("EnumOrdinal")
  private int firstKind() {
    return kinds.stream().min(Comparator.naturalOrder()).orElse(Kind.LIST).ordinal();
  }
}
