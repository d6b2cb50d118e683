package org.kithdb.cypher.parse;

import org.kithdb.cypher.ast.Parsed;

public final class Parser {
  private Parser() {}

  public static Parsed parse(String text) {
    throw new UnsupportedOperationException();
  }
}
