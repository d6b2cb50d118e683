package org.kithdb.schema;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Declares adjacency lists with an entry for each match of a pattern, kept up to date by every
 * transaction. With one step, it is a relation's lists in another order and with properties inline;
 * with more, it is a shortcut across several edges.
 *
 * {@snippet :
 * DerivedList.of("sales", pattern, "buyer").per("shop").orderBy("order.date").inline("item")
 * }
 *
 * <p>Entries ascend by the order field, then the neighbour's row, then the inline fields. A match
 * whose order field is null is not listed; an inline null reads as 0.
 *
 * @param name what {@link Schema#list} finds it by
 * @param pattern what to list
 * @param neighbour the node variable that each entry leads to
 * @param owner the node variable that has a list, or null for one {@link Adjacency#WHOLE_GRAPH}
 *     list
 * @param order the field to sort by, or null
 * @param inline the other fields held in each entry
 */
public record DerivedList(
    String name,
    Pattern pattern,
    String neighbour,
    @Nullable String owner,
    @Nullable String order,
    List<String> inline)
    implements Declaration {
  /** Copies the list. */
  public DerivedList {
    inline = List.copyOf(inline);
  }

  /** Starts a declaration. */
  public static DerivedList of(String name, Pattern pattern, String neighbour) {
    return new DerivedList(name, pattern, neighbour, null, null, List.of());
  }

  /** Gives each node of this variable its own list. */
  public DerivedList per(String variable) {
    return new DerivedList(name, pattern, neighbour, variable, order, inline);
  }

  /** Sorts each list by a field, which a cursor can then seek. */
  public DerivedList orderBy(String field) {
    return new DerivedList(name, pattern, neighbour, owner, field, inline);
  }

  /** Holds one more field in each entry. */
  public DerivedList inline(String field) {
    return new DerivedList(name, pattern, neighbour, owner, order, Lists.with(inline, field));
  }
}
