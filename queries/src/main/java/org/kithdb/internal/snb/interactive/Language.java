package org.kithdb.internal.snb.interactive;

import org.kithdb.procedure.Procedure;

/** What the operations are written in. Both take and return the same records. */
public enum Language {
  /** By hand, on the traversal kit. */
  JAVA("Java"),
  /** As statements, which need the {@code kith-cypher} module to run. */
  CYPHER("Cypher");

  private final String title;

  Language(String title) {
    this.title = title;
  }

  /** The procedure that carries an operation out in this language. */
  public Procedure<?, ?> procedure(Operation operation) {
    return procedure(operation.procedure());
  }

  /** A procedure that is written in Java, or the statement of its name. */
  public Procedure<?, ?> procedure(Procedure<?, ?> java) {
    return this == JAVA ? java : CypherProcedures.like(java);
  }

  /** Its name, as prose spells it. */
  public String title() {
    return title;
  }
}
