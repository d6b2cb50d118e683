package org.kithdb.schema;

/**
 * A property as it is declared.
 *
 * @param name the property's name
 * @param type what it holds
 * @param dictionary whether each distinct string is stored once, for ever, and read without
 *     decoding; for names and categories, up to a million distinct values
 */
public record Column(String name, Type type, boolean dictionary) {
  /** Checks that only strings use a dictionary. */
  public Column {
    if (dictionary && type != Type.STRING) {
      throw new IllegalArgumentException("Only a STRING can use a dictionary, and not " + name);
    }
  }
}
