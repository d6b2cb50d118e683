package org.kithdb.internal.loader.transcode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.internal.conversion.LogicalTypeConverter;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.row.PqInterval;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.schema.SchemaNode.GroupNode;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.query.CalendarDuration;

/**
 * What Parquet's types become. A decimal or an unsigned 64-bit number becomes a {@link BigDecimal},
 * and has no kind until the import has seen whether a long or a double holds its whole column.
 *
 * @param isExport whether Kith wrote the file. Then 32 bits mean an INT, and JSON spells a value
 */
record ParquetTypes(boolean isExport) {
  private static final int MOST_DIGITS = 1000;

  /** A value as JSON Lines would hold it. */
  record Json(String text) {}

  @Nullable ValueKind kindOf(SchemaNode field) {
    if (field.repetitionType() == RepetitionType.REPEATED) {
      return ValueKind.LIST;
    }
    return switch (field) {
      case GroupNode group -> group.isList() ? ValueKind.LIST : ValueKind.STRING;
      case PrimitiveNode leaf -> kindOfValues(leaf);
    };
  }

  private @Nullable ValueKind kindOfValues(PrimitiveNode leaf) {
    return switch (leaf.logicalType()) {
      case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.UuidType _ ->
          ValueKind.STRING;
      case LogicalType.JsonType _ -> isExport ? null : ValueKind.STRING;
      case LogicalType.DecimalType _, LogicalType.NullType _ -> null;
      case LogicalType.IntType type when !type.isSigned() && type.bitWidth() == Long.SIZE -> null;
      case LogicalType.Float16Type _ -> ValueKind.DOUBLE;
      case LogicalType.DateType _ -> ValueKind.DATE;
      case LogicalType.TimeType type ->
          type.isAdjustedToUTC() ? ValueKind.TIME : ValueKind.LOCAL_TIME;
      case LogicalType.TimestampType type ->
          type.isAdjustedToUTC() ? ValueKind.INSTANT : ValueKind.LOCAL_DATETIME;
      case LogicalType.IntervalType _ -> ValueKind.DURATION;
      case null, default ->
          switch (leaf.type()) {
            case BOOLEAN -> ValueKind.BOOLEAN;
            case INT32 -> isExport ? ValueKind.INT : ValueKind.LONG;
            case INT64 -> ValueKind.LONG;
            case FLOAT, DOUBLE -> ValueKind.DOUBLE;
            case INT96 -> ValueKind.INSTANT;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ValueKind.BYTES;
          };
    };
  }

  /** The value that a boxed primitive or a byte array stands for. */
  Object convert(Object stored, PrimitiveNode leaf) {
    return switch (leaf.logicalType()) {
      case null ->
          leaf.type() == PhysicalType.INT96
              ? LogicalTypeConverter.int96ToInstant((byte[]) stored)
              : widen(stored);
      case LogicalType.JsonType _ when isExport -> new Json(text((byte[]) stored));
      case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
          text((byte[]) stored);
      case LogicalType.IntType type -> type.isSigned() ? widen(stored) : unsigned(stored);
      case LogicalType.DecimalType type
          when type.precision() > MOST_DIGITS
              || (stored instanceof byte[] digits && digits.length > MOST_DIGITS) ->
          throw new IllegalArgumentException("a decimal has more than 1,000 digits");
      case LogicalType type ->
          switch (LogicalTypeConverter.convert(stored, leaf.type(), type)) {
            case UUID id -> id.toString();
            case PqInterval span ->
                CalendarDuration.of(span.months(), span.days(), 0, span.milliseconds() * 1_000_000);
            case LocalTime time when kindOfValues(leaf) == ValueKind.TIME ->
                time.atOffset(ZoneOffset.UTC);
            case Object other -> widen(other);
          };
    };
  }

  private Object widen(Object value) {
    return switch (value) {
      case Integer number when !isExport -> Long.valueOf(number.longValue());
      case Float number -> Double.valueOf(number.doubleValue());
      default -> value;
    };
  }

  private static Object unsigned(Object bits) {
    return bits instanceof Integer narrow
        ? Long.valueOf(Integer.toUnsignedLong(narrow))
        : new BigDecimal(Long.toUnsignedString((Long) bits));
  }

  /** Java puts a replacement character for a byte that is not UTF-8. */
  private static String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\ufffd') >= 0 && !Arrays.equals(text.getBytes(UTF_8), bytes)) {
      throw new IllegalArgumentException("a string is not UTF-8");
    }
    return text;
  }
}
