package org.kithdb.acid.isolation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A transaction on a {@link Graph}. People go by their ids, and lists of ids ascend. */
interface Transaction extends AutoCloseable {
  /** Text, with an index. */
  String NAME = "name";

  /** A long. */
  String NUMBER = "number";

  /** A list, on people and on edges. */
  String ITEMS = "items";

  boolean exists(long person);

  /** Everyone, by a scan. */
  List<Long> people();

  /** Those who have a name, by the index. */
  List<Long> named(String name);

  /** The far end of each edge that leaves a person. */
  List<Long> known(long person);

  /** The far end of each edge that enters a person. */
  List<Long> knownBy(long person);

  @Nullable Object get(long person, String property);

  @Nullable Object getOnEdge(long from, long to, String property);

  /** Adds a person, and returns false if the id is taken. */
  boolean add(long person);

  /** Deletes a person with their edges. */
  void delete(long person);

  /** Adds an edge, even beside an equal one. */
  void link(long from, long to);

  void set(long person, String property, Object value);

  void setOnEdge(long from, long to, String property, Object value);

  void commit();

  /** Ends the transaction, and rolls it back unless it has committed. */
  @Override
  void close();

  default long number(long person) {
    return get(person, NUMBER) instanceof Long number ? number : 0;
  }
}
