package org.kithdb.internal.loader.export;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.writer.ListBuilder;
import dev.hardwood.writer.StructBuilder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.ValueKind;

/**
 * The types that an export gives its columns and the members of their lists. Spark refuses a whole
 * file for a time of day or a timestamp in nanoseconds, so neither is among them.
 */
enum ParquetType {
  BOOLEAN(PhysicalType.BOOLEAN, null),
  INT(PhysicalType.INT32, null),
  LONG(PhysicalType.INT64, null),
  FLOAT(PhysicalType.FLOAT, null),
  DOUBLE(PhysicalType.DOUBLE, null),
  STRING(PhysicalType.BYTE_ARRAY, LogicalType.string()),
  BYTES(PhysicalType.BYTE_ARRAY, null),
  DATE(PhysicalType.INT32, LogicalType.date()),
  INSTANT(PhysicalType.INT64, LogicalType.timestamp(true, LogicalType.TimeUnit.MICROS)),
  LOCAL_DATETIME(PhysicalType.INT64, LogicalType.timestamp(false, LogicalType.TimeUnit.MICROS)),
  /** Any value, as JSON Lines spells it. */
  JSON(PhysicalType.BYTE_ARRAY, LogicalType.json());

  private static final long MOST_SECONDS = Long.MAX_VALUE / 1_000_000;

  final PhysicalType physical;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a record of constants.
  final @Nullable LogicalType logical;

  ParquetType(PhysicalType physical, @Nullable LogicalType logical) {
    this.physical = physical;
    this.logical = logical;
  }

  /** The type that holds a value whole. */
  static ParquetType of(Object value) {
    return switch (ValueKind.of(value)) {
      case BOOLEAN -> BOOLEAN;
      case INT -> INT;
      case LONG -> LONG;
      case DOUBLE -> DOUBLE;
      case STRING -> STRING;
      case BYTES -> BYTES;
      case DATE -> Math.abs(((LocalDate) value).toEpochDay()) < Integer.MAX_VALUE ? DATE : JSON;
      case INSTANT -> fitsMicros((Instant) value) ? INSTANT : JSON;
      case LOCAL_DATETIME ->
          fitsMicros(((LocalDateTime) value).toInstant(ZoneOffset.UTC)) ? LOCAL_DATETIME : JSON;
      case LOCAL_TIME, TIME, ZONED_DATETIME, DURATION, POINT, LIST, VECTOR -> JSON;
      case null -> throw new IllegalArgumentException("No property holds a " + value.getClass());
    };
  }

  private static boolean fitsMicros(Instant time) {
    return time.getNano() % 1000 == 0 && Math.abs(time.getEpochSecond()) < MOST_SECONDS;
  }

  void set(StructBuilder row, int column, Object value) {
    switch (this) {
      case BOOLEAN -> row.setBoolean(column, (Boolean) value);
      case INT -> row.setInt(column, (Integer) value);
      case LONG -> row.setLong(column, (Long) value);
      case FLOAT -> row.setFloat(column, (Float) value);
      case DOUBLE -> row.setDouble(column, (Double) value);
      case STRING, JSON -> row.setString(column, (String) value);
      case BYTES -> row.setBinary(column, (byte[]) value);
      case DATE -> row.setDate(column, (LocalDate) value);
      case INSTANT -> row.setTimestamp(column, (Instant) value);
      case LOCAL_DATETIME -> row.setLocalTimestamp(column, (LocalDateTime) value);
    }
  }

  void add(ListBuilder list, Object member) {
    switch (this) {
      case BOOLEAN -> list.addBoolean((Boolean) member);
      case INT -> list.addInt((Integer) member);
      case LONG -> list.addLong((Long) member);
      case FLOAT -> list.addFloat((Float) member);
      case DOUBLE -> list.addDouble((Double) member);
      case STRING, JSON -> list.addString((String) member);
      case BYTES -> list.addBinary((byte[]) member);
      case DATE -> list.addDate((LocalDate) member);
      case INSTANT -> list.addTimestamp((Instant) member);
      case LOCAL_DATETIME -> list.addLocalTimestamp((LocalDateTime) member);
    }
  }
}
