package org.kithdb.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Arrays;
import org.kithdb.internal.value.ValueCodec;
import org.kithdb.internal.value.Values;
import org.kithdb.schema.Type;

/** How a value lies in a cell of 64 bits: as a number, or as a reference to bytes. */
public enum Packing {
  BOOLEAN(Type.BOOLEAN),
  INT(Type.INT),
  LONG(Type.LONG),
  DOUBLE(Type.DOUBLE),
  DATE(Type.DATE),
  /** An instant in UTC, of whole milliseconds. */
  DATETIME(Type.DATETIME),
  /** UTF-8. */
  STRING(Type.STRING),
  /** Any value, in the {@link ValueCodec}'s form. */
  TAGGED(Type.ANY);

  /** The files hold the ordinals, which therefore never change. */
  private static final Packing[] BY_CODE = values();

  public final Type type;

  Packing(Type type) {
    this.type = type;
  }

  public static Packing ofCode(int code) {
    return BY_CODE[code];
  }

  @SuppressWarnings("EnumOrdinal")
  public int code() {
    return ordinal();
  }

  /** That of a column of a declared type. */
  static Packing ofColumn(Type type) {
    return Arrays.stream(BY_CODE).filter(it -> it.type == type).findFirst().orElse(TAGGED);
  }

  /** The tightest one from which a value reads back as it was. */
  public static Packing of(Object value) {
    return switch (value) {
      case String _ -> STRING;
      case Long _ -> LONG;
      case Double _ -> DOUBLE;
      case Integer _ -> INT;
      case Boolean _ -> BOOLEAN;
      case LocalDate _ when Values.toNumber(Type.DATE, value).isPresent() -> DATE;
      case Instant _, ZonedDateTime _ when Values.toNumber(Type.DATETIME, value).isPresent() ->
          DATETIME;
      default -> TAGGED;
    };
  }

  public boolean isNumber() {
    return this != STRING && this != TAGGED;
  }

  public long toNumber(Object value) {
    return Values.toNumber(type, value).orElseThrow();
  }

  public Object fromNumber(long number) {
    return Values.fromNumber(type, number);
  }

  public byte[] toBytes(Object value) {
    return this == STRING ? Values.utf8((String) value) : ValueCodec.encode(value);
  }

  public Object fromBytes(byte[] bytes) {
    return this == STRING ? new String(bytes, UTF_8) : requireNonNull(ValueCodec.decode(bytes));
  }
}
