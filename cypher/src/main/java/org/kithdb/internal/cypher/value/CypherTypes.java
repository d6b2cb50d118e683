package org.kithdb.internal.cypher.value;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.CypherType;
import org.kithdb.internal.cypher.ast.CypherType.Kind;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;

/** Which {@link CypherType}s a value has. */
public final class CypherTypes {
  private CypherTypes() {}

  public static boolean has(@Nullable Object value, CypherType type, Budget budget) {
    budget.tick();
    if (value == null) {
      return type.nullable();
    }
    return type.kinds().contains(kindOf(value))
        || (value instanceof List<?> list
            && type.lists().stream().anyMatch(items -> allHave(list, items, budget)));
  }

  private static boolean allHave(List<?> values, CypherType type, Budget budget) {
    for (Object value : values) {
      if (!has(value, type, budget)) {
        return false;
      }
    }
    return true;
  }

  /** The narrowest type that some values all have. */
  public static CypherType narrowest(List<?> values, Budget budget) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    List<CypherType> lists = new ArrayList<>();
    boolean nullable = false;
    for (Object value : values) {
      budget.tick();
      switch (value) {
        case null -> nullable = true;
        case List<?> list -> {
          CypherType items = narrowest(list, budget);
          if (lists.stream().noneMatch(known -> known.includes(items))) {
            lists.removeIf(items::includes);
            lists.add(items);
          }
        }
        default -> kinds.add(kindOf(value));
      }
    }
    return new CypherType(kinds, lists, nullable);
  }

  private static Kind kindOf(Object value) {
    return switch (value) {
      case NodeRef _, NodeValue _ -> Kind.NODE;
      case EdgeRef _, EdgeValue _ -> Kind.RELATIONSHIP;
      case PathRef _ -> Kind.PATH;
      case Map<?, ?> _ -> Kind.MAP;
      default -> kindOf(Objects.requireNonNull(ValueKind.of(value)));
    };
  }

  private static Kind kindOf(ValueKind stored) {
    return switch (stored) {
      case BOOLEAN -> Kind.BOOLEAN;
      case INT, LONG -> Kind.INTEGER;
      case DOUBLE -> Kind.FLOAT;
      case STRING -> Kind.STRING;
      case LIST, BYTES, VECTOR -> Kind.LIST;
      case DATE -> Kind.DATE;
      case LOCAL_TIME -> Kind.LOCAL_TIME;
      case TIME -> Kind.ZONED_TIME;
      case LOCAL_DATETIME -> Kind.LOCAL_DATETIME;
      case INSTANT, ZONED_DATETIME -> Kind.ZONED_DATETIME;
      case DURATION -> Kind.DURATION;
      case POINT -> Kind.POINT;
    };
  }
}
