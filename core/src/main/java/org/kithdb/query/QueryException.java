package org.kithdb.query;

import org.kithdb.error.KithException;

/** A query is wrong, or met a value that it cannot work with. */
public final class QueryException extends KithException {
  private static final long serialVersionUID = 1;

  /** The classes of error, which follow openCypher's. */
  public enum Kind {
    /** The text is no valid statement. */
    SYNTAX,
    /** The statement asks for something impossible. */
    SEMANTIC,
    /** The statement needs a feature that Kith lacks. */
    UNSUPPORTED,
    /** A parameter was not given. */
    PARAMETER_MISSING,
    /** A value has the wrong type. */
    TYPE,
    /** A function was given a value outside its range. */
    ARGUMENT,
    /** An overflow, or a division by zero. */
    ARITHMETIC,
    /** A node or an edge was read after its deletion. */
    ENTITY_NOT_FOUND,
    /** A change would leave an edge without its node. */
    CONSTRAINT,
    /** A procedure is unknown. */
    PROCEDURE,
    /** A statement that writes was run in a transaction that only reads. */
    READ_ONLY
  }

  private final Kind kind;
  private final String detail;
  private final int line;
  private final int column;

  /** An error with no place in the text. */
  public QueryException(Kind kind, String detail, String message) {
    this(kind, detail, message, 0, 0);
  }

  /** An error at a place, which the message names too. */
  public QueryException(Kind kind, String detail, String message, int line, int column) {
    super(message);
    this.kind = kind;
    this.detail = detail;
    this.line = line;
    this.column = column;
  }

  /** The class of error. */
  public Kind kind() {
    return kind;
  }

  /** The cause by openCypher's name for it, such as {@code UndefinedVariable}. */
  public String detail() {
    return detail;
  }

  /** The line in the query, from 1; or 0 if the error has no place. */
  public int line() {
    return line;
  }

  /** The column in that line, from 1; or 0 if the error has no place. */
  public int column() {
    return column;
  }
}
