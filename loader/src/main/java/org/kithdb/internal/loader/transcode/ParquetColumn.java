package org.kithdb.internal.loader.transcode;

import dev.hardwood.schema.SchemaNode;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.ValueKind;

/** A column of a {@link ParquetTable}. */
sealed interface ParquetColumn {
  String name();

  /** The kind of all its values, or null if that depends on the values. */
  @Nullable ValueKind kind();

  /** A field at the top of the file's schema. */
  record Stored(SchemaNode field, @Nullable ValueKind kind) implements ParquetColumn {
    @Override
    public String name() {
      return field.name();
    }
  }

  /** A column that writers leave out of the file, since a row's number, from 0, gives its value. */
  record Implied(String name, @Nullable ValueKind kind, LongFunction<@Nullable Object> value)
      implements ParquetColumn {}
}
