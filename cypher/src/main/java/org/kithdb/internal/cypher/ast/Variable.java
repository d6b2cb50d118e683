package org.kithdb.internal.cypher.ast;

/**
 * A place in a row, which one step assigns. No two variables of a statement share a slot, whatever
 * their names.
 *
 * @param name as written, or empty
 * @param slot its index in the row
 * @param kind how the row holds it
 */
public record Variable(String name, int slot, Kind kind) implements Expr {
  public enum Kind {
    /** A node's id, or null. */
    NODE,
    /** An edge's id, or null. */
    EDGE,
    /** Any value, which may also be a node or an edge. */
    VALUE,
    /** Any value, the same for the whole run. */
    PARAMETER
  }

  public boolean holdsId() {
    return kind == Kind.NODE || kind == Kind.EDGE;
  }

  @Override
  public String toString() {
    return kind == Kind.PARAMETER ? "$" + name : name.isEmpty() ? "_" + slot : name;
  }
}
