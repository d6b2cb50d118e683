package org.kithdb.internal.loader.importer;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.schema.FileOptions;
import org.kithdb.internal.loader.schema.JsonValues;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.loader.DateOrder;
import org.kithdb.schema.Type;

/** Reads the cells of one file's column as values of one type. Throws at a cell that is none. */
final class CellReader {
  final Type type;

  /** The kind that the file declares, unless the cells must become another type. */
  private final @Nullable ValueKind kind;

  private final InputPart part;
  private final Heading heading;
  private final boolean isJson;
  private final boolean isGremlin;
  private final boolean decimalComma;
  private final boolean dayFirst;
  private final boolean holdsStamps;
  private final ZoneId zone;
  private final @Nullable LocalDate dayZero;

  CellReader(HeaderLayout layout, int column, Field field) {
    heading = layout.headings.get(column);
    Type reading = Objects.requireNonNull(field.reading);
    ValueKind declared = layout.part.kindOf(column);
    boolean isBound = reading != Type.ANY && (field.insisted || field.isStrict);
    kind =
        declared == null || heading.type() != null || (isBound && typeOf(declared) != reading)
            ? null
            : declared;
    type = kind == null ? reading : typeOf(kind);
    part = layout.part;
    FileOptions given = layout.part.options;
    isJson = layout.part.isJson();
    isGremlin = heading.isArray() && GremlinHeader.isOf(part.input, layout.header);
    decimalComma = !isJson && Objects.requireNonNullElse(given.decimalComma(), field.decimalComma);
    dayFirst = given.dateOrder() == null ? field.dayFirst : given.dateOrder() == DateOrder.DMY;
    holdsStamps = field.profile.holdsStamps();
    zone = heading.zone();
    dayZero = layout.part.settings.dayZero();
  }

  /** The type of a column whose values are all of one kind. */
  static Type typeOf(ValueKind kind) {
    return switch (kind) {
      case BOOLEAN -> Type.BOOLEAN;
      case INT -> Type.INT;
      case LONG -> Type.LONG;
      case DOUBLE -> Type.DOUBLE;
      case STRING -> Type.STRING;
      case DATE -> Type.DATE;
      case INSTANT, ZONED_DATETIME -> Type.DATETIME;
      case LIST, BYTES, VECTOR -> Type.LIST;
      case LOCAL_TIME, TIME, LOCAL_DATETIME, DURATION, POINT -> Type.ANY;
    };
  }

  /** Whether the file says what the cells are, so that their looks do not matter. */
  boolean isDeclared() {
    return kind != null;
  }

  /** Whether values are read by {@link #number}, with no object, and not by {@link #object}. */
  boolean givesNumbers() {
    return isNumber(type);
  }

  /** Whether a cell stands for no value. In a column of text, only a null does. */
  boolean isMissing(Cell cell) {
    return (givesNumbers()
            || (type == Type.ANY && (heading.temporal() != null || heading.compound() != null)))
        && (cell.isEmpty() || CellShape.isMissing(cell));
  }

  /** Whether a cell that is not empty would come back with other digits. */
  boolean losesDigits(Cell cell) {
    return type == Type.DOUBLE
        ? Numbers.losesDigitsAsDouble(cell, decimalComma)
        : Numbers.isCode(cell);
  }

  long number(Cell cell) {
    return number(type, cell);
  }

  Object box(long number) {
    return box(type, number);
  }

  @Nullable Object object(Cell cell) {
    String text = cell.text();
    if (type == Type.STRING) {
      return text;
    }
    if (kind == ValueKind.BYTES) {
      return Base64.getDecoder().decode(text);
    }
    if (kind != null && kind.isTemporal()) {
      return kind.parse(text);
    }
    if (heading.compound() != null) {
      return compound(heading.compound(), cell);
    }
    if (type == Type.LIST) {
      boolean mayBeJson = cell.form() == Cell.Form.JSON_VALUE || !heading.isArray();
      return mayBeJson && JsonValues.opensList(text) ? JsonValues.fromText(text) : items(text);
    }
    if (heading.temporal() != null && !heading.isArray()) {
      return temporal(heading.temporal(), text.strip());
    }
    try {
      return cell.form() == Cell.Form.JSON_STRING ? text : JsonValues.fromText(text);
    } catch (IllegalArgumentException _) {
      return text;
    }
  }

  /** What a message says that a cell should have held. */
  String expected() {
    String order = dayFirst ? "31/01/2024" : "01/31/2024";
    TemporalType temporal = heading.temporal();
    String item =
        temporal == null ? heading.type() + " values" : "values such as " + temporal.example;
    return switch (type) {
      case BOOLEAN -> "true or false";
      case INT -> "a whole number of up to 32 bits";
      case LONG -> "a whole number of up to 64 bits";
      case DOUBLE -> decimalComma ? "a number such as 12,5" : "a number such as 12.5";
      case DATE -> "a date such as 2024-01-31 or " + order;
      case DATETIME -> "a time such as 2024-01-31T09:30:00Z or " + order + " 09:30";
      case STRING, LIST, ANY -> {
        if (heading.compound() != null) {
          yield heading.compound().expected;
        }
        if (heading.isArray()) {
          yield item + " between semicolons";
        }
        yield temporal == null ? "a JSON array of values" : item;
      }
    };
  }

  /** What to do about a cell that could not be read. */
  String remedy(Cell cell) {
    String other = ", or use --skip-bad-rows";
    if ((type == Type.DATE || type == Type.DATETIME) && Times.isDayNumber(cell)) {
      return "If it counts days, as a spreadsheet does, use --day-zero 1899-12-30" + other;
    }
    if (type == Type.DATETIME && Times.isStamp(cell)) {
      return "It may be a date without its marks, or milliseconds since 1970: write the marks";
    }
    return givesNumbers() && !isJson && cell.chars().noneMatch(Character::isDigit)
        ? "Correct the cell, name it with --null if it means no value" + other
        : "Correct the cell" + other;
  }

  private long number(Type wanted, CharSequence text) {
    return switch (wanted) {
      case BOOLEAN -> flag(text);
      case INT -> Math.toIntExact(Numbers.whole(text, decimalComma));
      case LONG -> Numbers.whole(text, decimalComma);
      case DOUBLE -> Double.doubleToRawLongBits(Numbers.decimal(text, decimalComma));

      case DATE -> {
        LocalDate plain = Times.plainDay(text);
        if (plain != null) {
          yield plain.toEpochDay();
        }
        ZonedDateTime time = time(text, ZoneOffset.UTC).withZoneSameInstant(ZoneOffset.UTC);
        if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
          throw new DateTimeException("Not a midnight");
        }
        yield Math.toIntExact(time.toLocalDate().toEpochDay());
      }
      case DATETIME, STRING, LIST, ANY ->
          throw new IllegalStateException(wanted + " is not a number");
    };
  }

  ZonedDateTime time(Cell cell) {
    return time(cell, zone);
  }

  /** In a column known to hold times, more can be one than inference would take for one. */
  private ZonedDateTime time(CharSequence text, ZoneId usual) {
    ZonedDateTime time = Times.parse(text, dayFirst, usual);
    if (time != null) {
      return time;
    }
    if (dayZero != null && Times.isDayNumber(text)) {
      long seconds = Math.round(Numbers.decimal(text, decimalComma) * Times.DAY / 1000);
      return dayZero.atStartOfDay().plusSeconds(seconds).atZone(usual);
    }
    // A shorter number might as well count seconds, and a longer one microseconds.
    if (Numbers.plain(text) != Numbers.NONE
        && (text.length() == 13 || (text.length() == Times.STAMP_LENGTH && !holdsStamps))) {
      return Instant.ofEpochMilli(Numbers.plain(text)).atZone(ZoneOffset.UTC);
    }
    if (heading.temporal() != null) {
      return TemporalType.dateTime(text.toString(), usual);
    }
    return Times.hasTime(text)
        ? ZonedDateTime.parse(text)
        : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC);
  }

  /** A time as a property holds it. */
  static Object stored(ZonedDateTime time) {
    return time.getZone().equals(ZoneOffset.UTC) ? time.toInstant() : time;
  }

  /** Whether a cell could be read as the type, but is written as a value of another. */
  boolean isPlainlyOther(Cell cell) {
    return switch (type) {
      case STRING -> cell.form() == Cell.Form.JSON_VALUE;
      case LIST -> !cell.isEmpty() && cell.charAt(0) != '[';
      case DATE -> Times.hasTime(cell);
      case DATETIME ->
          Numbers.plain(cell) != Numbers.NONE && cell.length() != 13 && dayZero == null;
      default -> false;
    };
  }

  /** The value that a cell looks like by itself. What is ambiguous stays text. */
  Object asWritten(Cell cell) {
    CellShape shape = cell.isEmpty() ? CellShape.TEXT : CellShape.of(cell, part);
    return switch (shape) {
      case WHOLE, LARGE_WHOLE -> Long.valueOf(Numbers.whole(cell, decimalComma));
      case DECIMAL, NOT_FINITE, POINT, COMMA, POINT_OR_THOUSANDS, COMMA_OR_THOUSANDS ->
          asNumber(cell);
      case BOOLEAN -> Boolean.valueOf(CellShape.isTrue(cell));
      case LIST -> Objects.requireNonNull(JsonValues.fromText(cell.text()));
      case DATE, DAY_FIRST, MONTH_FIRST -> {
        ZonedDateTime time =
            Times.parse(
                cell, shape == CellShape.DATE ? dayFirst : shape == CellShape.DAY_FIRST, zone);
        yield time == null ? cell.text() : Times.hasTime(cell) ? stored(time) : time.toLocalDate();
      }
      default -> cell.text();
    };
  }

  private Object asNumber(Cell cell) {
    try {
      return Numbers.decimal(cell, decimalComma);
    } catch (NumberFormatException _) {
      return cell.text();
    }
  }

  private Object temporal(TemporalType temporal, String text) {
    try {
      return temporal.parse(text, zone);
    } catch (DateTimeException notIso) {
      if (temporal.stored == Type.ANY || Times.isStamp(text)) {
        throw notIso;
      }
      return temporal.stored == Type.DATETIME
          ? stored(time(text, zone))
          : box(temporal.stored, number(temporal.stored, text));
    }
  }

  private Object compound(CompoundType compound, Cell cell) {
    String text = cell.text();
    List<String> items;
    if (!heading.isArray()) {
      items = List.of(text);
    } else if (cell.form() == Cell.Form.JSON_VALUE && text.startsWith("[")) {
      items = JsonValues.members(text);
    } else {
      items =
          text.isEmpty() ? List.of() : Stream.of(text.split(";", -1)).map(String::strip).toList();
    }
    return compound.parse(items, heading.crs(), item -> Numbers.decimal(item, decimalComma));
  }

  private List<Object> items(String text) {
    Type itemType = heading.isArray() ? Objects.requireNonNull(heading.type()) : Type.STRING;
    List<Object> items = new ArrayList<>();
    String[] texts = isGremlin ? GremlinHeader.items(text) : text.split(";", -1);
    for (String item : text.isEmpty() ? new String[0] : texts) {
      if (heading.isArray() && heading.temporal() != null) {
        items.add(temporal(heading.temporal(), item.strip()));
      } else {
        items.add(isNumber(itemType) ? box(itemType, number(itemType, item.strip())) : item);
      }
    }
    return items;
  }

  private static long flag(CharSequence text) {
    return switch (text.toString().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> 1;
      case "false", "f", "no", "n", "0" -> 0;
      default -> throw new IllegalArgumentException();
    };
  }

  private static boolean isNumber(Type type) {
    return type != Type.STRING && type != Type.LIST && type != Type.ANY;
  }

  private static Object box(Type type, long number) {
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(number != 0);
      case INT -> Integer.valueOf((int) number);
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(number));
      case DATE -> LocalDate.ofEpochDay(number);
      case DATETIME -> Instant.ofEpochMilli(number);
      default -> Long.valueOf(number);
    };
  }
}
