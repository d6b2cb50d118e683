package org.kithdb.internal.loader.export;

import static dev.hardwood.metadata.RepetitionType.OPTIONAL;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ListBuilder;
import dev.hardwood.writer.StructBuilder;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.schema.Type;

/** A column of a Parquet file. It has the type that all its values share, or else holds JSON. */
final class ParquetField {
  private final String name;
  private final Type declared;
  private final Set<ParquetType> seen = EnumSet.noneOf(ParquetType.class);
  private boolean hasLists;
  private boolean hasVectors;
  private boolean hasScalars;

  /** The declared type counts only if there turn out to be no values. */
  ParquetField(String name, Type declared) {
    this.name = name;
    this.declared = declared;
  }

  void observe(Object value) {
    switch (value) {
      case float[] _ -> {
        hasVectors = true;
        seen.add(ParquetType.FLOAT);
      }
      case List<?> list -> {
        hasLists = true;
        list.stream().filter(Objects::nonNull).map(ParquetType::of).forEach(seen::add);
      }
      default -> {
        hasScalars = true;
        seen.add(ParquetType.of(value));
      }
    }
  }

  private ParquetType type() {
    if (seen.size() > 1 || (hasLists && (hasScalars || hasVectors))) {
      return ParquetType.JSON;
    }
    if (!seen.isEmpty()) {
      return seen.iterator().next();
    }
    return switch (declared) {
      case BOOLEAN -> ParquetType.BOOLEAN;
      case INT -> ParquetType.INT;
      case LONG -> ParquetType.LONG;
      case DOUBLE -> ParquetType.DOUBLE;
      case DATE -> ParquetType.DATE;
      case DATETIME -> ParquetType.INSTANT;
      case STRING, LIST, ANY -> ParquetType.STRING;
    };
  }

  /** Writes a value that is not null. */
  interface Setter {
    void set(StructBuilder row, int column, Type type, Object value);
  }

  /** Adds it to a schema, once all its values have been observed. */
  Setter declare(FileSchema.Builder schema) {
    ParquetType type = type();
    if (type != ParquetType.JSON
        && !hasScalars
        && (hasLists || hasVectors || declared == Type.LIST)) {
      schema.list(
          name, OPTIONAL, member -> member.primitive(type.physical, OPTIONAL, type.logical));
      return (row, column, _, value) -> row.setList(column, list -> fill(list, type, value));
    }
    schema.addColumn(name, type.physical, OPTIONAL, type.logical);
    return (row, column, own, value) ->
        type.set(row, column, type == ParquetType.JSON ? json(own, value) : value);
  }

  private static void fill(ListBuilder list, ParquetType type, Object value) {
    if (value instanceof float[] vector) {
      for (float member : vector) {
        type.add(list, member);
      }
      return;
    }
    for (Object member : (List<?>) value) {
      if (member == null) {
        list.addNull();
      } else {
        type.add(list, member);
      }
    }
  }

  private static String json(Type type, Object value) {
    var text = new StringWriter();
    try (JsonGenerator out = JsonValues.generator(text)) {
      JsonRowWriter.write(type, value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
