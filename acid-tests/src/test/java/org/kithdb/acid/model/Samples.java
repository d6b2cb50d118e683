package org.kithdb.acid.model;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kithdb.schema.Owner;
import org.kithdb.schema.Type;

/** Random names and values, and the model's own idea of which values are equal. */
final class Samples {
  /** The key whose values never repeat, so that it can become a primary key. */
  static final String SERIAL = "id";

  private static final Instant NOON = Instant.parse("2020-02-29T12:00:00Z");
  private static final int KINDS = 9;

  /** Names of one kind. The first are picked most, and the last few are kept for renames. */
  final class Names {
    private static final int SPARE = 5;
    private final List<String> all;

    private Names(String prefix, int count) {
      all =
          IntStream.range(0, count + SPARE)
              .mapToObj(i -> prefix + i)
              .collect(Collectors.toCollection(ArrayList::new));
    }

    String pick() {
      return all.get((int) (Math.pow(random.nextDouble(), 3) * (all.size() - SPARE)));
    }

    /** Usually an unused name, which takes the place of the given one. */
    String successor(String name) {
      if (chance(15) || !all.contains(name)) {
        return pick();
      }
      int spare = all.size() - 1 - random.nextInt(SPARE);
      String next = all.get(spare);
      Collections.swap(all, all.indexOf(name), spare);
      return next;
    }
  }

  final Names labels = new Names("L", 12);
  final Names types = new Names("T", 20);
  final Names keys = new Names("k", 14);
  private final Random random;
  private long serial;

  Samples(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean chance(int percent) {
    return below(100) < percent;
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  Owner owner() {
    return chance(65) ? Owner.label(labels.pick()) : Owner.type(types.pick());
  }

  long serial() {
    return ++serial;
  }

  /** Mostly of the kind that the key usually has. */
  Object value(String key) {
    return valueOfKind(chance(92) ? Math.floorMod(keys.all.indexOf(key), KINDS) : below(KINDS));
  }

  private Object valueOfKind(int kind) {
    int n = below(40);
    return switch (kind) {
      case 0 -> (long) n;
      case 1 -> "word ".repeat(n % 4) + n;
      case 2 -> NOON.plusMillis(n).atZone(ZoneOffset.UTC);
      case 3 -> n / 2.0;
      case 4 -> n % 2 == 0;
      case 5 -> LocalDate.ofEpochDay(n - 20);
      case 6 -> chance(50) ? List.of((long) n, 1L) : List.of("é" + n);
      case 7 -> (1L << 60) + n;
      default ->
          chance(50)
              ? NOON.plusNanos(n + 1).atZone(ZoneOffset.UTC)
              : NOON.plusSeconds(n + 1).atZone(ZoneId.of("Asia/Tokyo"));
    };
  }

  /** Without the differences between Java's classes that Cypher does not have. */
  static Object plain(Object value) {
    return switch (value) {
      case Integer number -> number.longValue();
      case Instant time -> time.atZone(ZoneOffset.UTC);
      case List<?> list -> list.stream().map(Samples::plain).toList();
      default -> value;
    };
  }

  /** The same for values that are equal. */
  static Object canonical(Object value) {
    return value instanceof Double real && real == Math.rint(real)
        ? (Object) real.longValue()
        : plain(value);
  }

  /** Whether a declared type takes a plain value. */
  static boolean fits(Type type, Object value) {
    return switch (type) {
      case ANY -> true;
      case BOOLEAN -> value instanceof Boolean;
      case INT -> value instanceof Long number && number == number.intValue();
      case LONG -> value instanceof Long;
      case DOUBLE ->
          value instanceof Double
              || (value instanceof Long number && number == (long) number.doubleValue());
      case DATE -> value instanceof LocalDate;
      case DATETIME -> value instanceof ZonedDateTime;
      case STRING -> value instanceof String;
      case LIST -> value instanceof List;
      default -> false;
    };
  }
}
