package org.kithdb.internal.cypher.random;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import org.kithdb.schema.Column;
import org.kithdb.schema.Type;

/** The properties of a {@link SampleGraph}. Values repeat, and lie on the edges of their types. */
enum Field {
  SMALL(Type.INT),
  HUGE(Type.LONG),
  /** Any float, NaN too. */
  REAL(Type.DOUBLE),
  /** Floats whose sum is rounded, and so depends on their order. */
  TENTHS(Type.DOUBLE),
  /** Text on both sides of the 7 bytes that fit in a cell. */
  WORD(Type.STRING),
  /** Long text with few repeats. */
  PHRASE(Type.STRING),
  /** Text in a dictionary. */
  COLOUR(Type.STRING),
  DAY(Type.DATE),
  MOMENT(Type.DATETIME),
  FLAG(Type.BOOLEAN),
  /** Mostly integers, so that it gets a column and the other values overflow. */
  MIXED(Type.ANY),
  /** Too rare for a column. */
  RARE(Type.ANY);

  static final List<Field> OF_NODES = List.of(values());
  static final List<Field> OF_EDGES = List.of(SMALL, REAL, WORD, DAY);

  private static final long TWO_53 = 1L << 53;
  private static final List<Long> EXTREME_INTEGERS =
      List.of(
          Long.MAX_VALUE,
          Long.MAX_VALUE - 1,
          Long.MIN_VALUE,
          Long.MIN_VALUE + 1,
          TWO_53,
          TWO_53 + 1,
          -TWO_53 - 1,
          1L << 31,
          -(1L << 31),
          1L << 32);
  private static final List<Double> EXTREME_FLOATS =
      List.of(
          Double.NaN,
          -0.0,
          0.0,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          0x1p53,
          -0x1p53,
          0x1p63,
          -0x1p63,
          Double.MIN_VALUE);

  /** U+FF5A sorts before an emoji by code point, and after it in UTF-16. */
  private static final List<String> WORDS =
      List.of(
          "",
          "a",
          "a\0",
          "ab",
          "Ab",
          "abc",
          "b",
          "ba",
          " b ",
          "abcdefg",
          "abcdefgh",
          "abcdefé",
          "abcdefgé",
          "é",
          "ñandú",
          "日本",
          "日本語",
          "ｚ",
          "😀",
          "a😀b",
          "😀😀",
          "red");

  private static final List<String> COLOURS =
      List.of("red", "", "green", "grün", "ab", "ultramarine", "ultraviolet", "赤", "ｚ", "😀");

  final String key = name().toLowerCase(Locale.ROOT);
  private final Type type;

  Field(Type type) {
    this.type = type;
  }

  Column column(boolean inferred) {
    return new Column(key, type, this == COLOUR, inferred);
  }

  int percentPresent() {
    return switch (this) {
      case RARE -> 6;
      case TENTHS, PHRASE -> 100;
      default -> 88;
    };
  }

  Object draw(Dice dice) {
    return switch (this) {
      case SMALL -> (long) dice.between(-2, 7);
      case HUGE -> dice.chance(15) ? dice.among(EXTREME_INTEGERS) : (long) dice.between(-20, 300);
      case REAL -> dice.chance(20) ? extremeFloat(dice) : dice.between(-8, 28) / 4.0;
      case TENTHS -> dice.between(-200, 900) / 10.0;
      case WORD -> text(dice, WORDS);
      case PHRASE -> text(dice, WORDS) + " and then " + dice.below(40) + text(dice, WORDS);
      case COLOUR -> text(dice, COLOURS);
      case DAY -> day(dice);
      case MOMENT -> moment(dice);
      case FLAG -> dice.chance(50);
      case MIXED -> dice.chance(65) ? SMALL.draw(dice) : RARE.draw(dice);
      case RARE ->
          switch (dice.below(8)) {
            case 0, 1 -> (double) dice.between(-2, 7);
            case 2 -> List.of((long) dice.below(3));
            default -> dice.pick(SMALL, HUGE, REAL, WORD, DAY, FLAG).draw(dice);
          };
    };
  }

  /** Neo4j orders U+FF5A and an emoji one way as literals, and the other as parameters. */
  private static String text(Dice dice, List<String> texts) {
    String text = dice.among(texts);
    return dice.portable && text.equals("ｚ") ? "z" : text;
  }

  /** For Neo4j, -0.0 is less than 0.0, and the float -2^63 less than that integer. */
  private static double extremeFloat(Dice dice) {
    Double real = dice.among(EXTREME_FLOATS);
    return dice.portable && List.of(-0.0, -0x1p63).contains(real) ? -real : real;
  }

  /** Around the epoch, a leap day and the turn of a year. */
  private static LocalDate day(Dice dice) {
    return LocalDate.parse(dice.pick("1970-01-01", "2020-02-29", "2021-01-01", "1900-03-01"))
        .plusDays(dice.between(-5, 5));
  }

  /** A few have a zone or nanoseconds, which a packed cell cannot hold. */
  private static ZonedDateTime moment(Dice dice) {
    ZonedDateTime moment =
        day(dice)
            .atStartOfDay(ZoneOffset.UTC)
            .plusNanos(dice.pick(0L, -1L, 45_296_789L) * 1_000_000);
    return switch (dice.below(40)) {
      case 0 -> moment.withZoneSameInstant(ZoneOffset.ofHours(dice.pick(-5, 2)));
      case 1 -> moment.plusNanos(1);
      default -> moment;
    };
  }
}
