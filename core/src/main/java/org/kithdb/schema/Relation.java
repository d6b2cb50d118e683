package org.kithdb.schema;

/**
 * The edges of one type that lead from one node table to another.
 *
 * <p>Only Kith implements this interface, and a later release may add methods to it.
 */
public interface Relation extends Table {
  /** The edges' type. */
  String type();

  /** The table that the edges leave. */
  NodeTable source();

  /** The table that the edges enter. */
  NodeTable target();

  /** Whether a node has at most one outgoing edge, whose row is then the node's own. */
  boolean isSingle();

  /** Whether {@link #out} and {@link #in} are the same lists, holding each edge at both ends. */
  boolean isUndirected();

  /** Each source's targets, by row. */
  Adjacency out();

  /** Each target's sources, by row. */
  Adjacency in();
}
