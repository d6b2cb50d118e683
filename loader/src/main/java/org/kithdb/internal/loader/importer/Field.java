package org.kithdb.internal.loader.importer;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.schema.Column;
import org.kithdb.schema.Type;

/** A property, with all the cells that go into it. */
final class Field {
  final String name;
  final ColumnProfile profile = new ColumnProfile();
  @Nullable Type type;

  /** What cells are read as. It differs from the type only if that is not strict. */
  @Nullable Type reading;

  boolean dictionary;
  boolean decimalComma;
  boolean dayFirst;

  /** Whether an option or the header asks for the type, even if cells lose digits by it. */
  boolean insisted;

  /** Whether the database has the property already, so that its declaration stays as it is. */
  boolean isKnown;

  /** Whether an earlier import guessed the type, so that a cell of another is taken as it is. */
  boolean isLenient;

  /** Whether the property is a key, or was declared, so that it takes no value of another type. */
  boolean isStrict;

  /** The types that files declare for its cells, and whether they do so for all of them. */
  final Set<Type> declaredTypes = EnumSet.noneOf(Type.class);

  boolean hasUntypedCells;

  Field(String name) {
    this.name = name;
  }

  Column column(boolean isKey) {
    return new Column(name, requireNonNull(type), dictionary, !isKey && !insisted);
  }
}
