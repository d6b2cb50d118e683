package org.kithdb.schema;

/**
 * A sorted list of neighbours for each node: one direction of a relation, or a derived list.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface Adjacency {
  /** The node to pass for a {@link DerivedList} that is one list for the whole graph. */
  int WHOLE_GRAPH = 0;

  /** The table of the nodes that the lists lead to. */
  NodeTable neighbours();

  /** The number by which a cursor reads a field that was declared {@link DerivedList#inline}. */
  int field(String name);
}
