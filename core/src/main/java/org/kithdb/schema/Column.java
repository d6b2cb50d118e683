package org.kithdb.schema;

/**
 * A property as it is declared.
 *
 * @param name the property's name
 * @param type what it holds
 * @param dictionary whether each distinct string is stored once, for ever, and read without
 *     decoding; for names and categories, up to a million distinct values
 * @param inferred whether the type only says how most values are stored, as when an import has
 *     guessed it, so that a value of another type is taken too
 */
public record Column(String name, Type type, boolean dictionary, boolean inferred) {
  /** A property whose type is strict. */
  public Column(String name, Type type, boolean dictionary) {
    this(name, type, dictionary, false);
  }

  /** A property that came with its first value. */
  public static Column undeclared(String name) {
    return new Column(name, Type.ANY, false, true);
  }

  /** Checks that only strings use a dictionary. */
  public Column {
    if (dictionary && type != Type.STRING) {
      throw new IllegalArgumentException("Only a STRING can use a dictionary, and not " + name);
    }
  }
}
