package org.kithdb.internal.cypher.ast;

/** The bounds of a variable-length pattern, both included. */
public record Length(int min, int max) {
  public static final int UNBOUNDED = Integer.MAX_VALUE;
}
