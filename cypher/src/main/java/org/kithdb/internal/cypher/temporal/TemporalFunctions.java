package org.kithdb.internal.cypher.temporal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.query.CalendarDuration;

/** The table of temporal functions. Their names are in lower case. */
public final class TemporalFunctions {
  /** A transaction's clock stops when it is first read. */
  private static final Cache<ReadTx, Instant> TRANSACTION_TIMES =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  private TemporalFunctions() {}

  public static List<TemporalFunction> all() {
    List<TemporalFunction> all = new ArrayList<>();
    for (Form form : Form.values()) {
      all.add(
          function(form.function, 0, 1, (arguments, frame) -> make(form, arguments, frame.now())));
      all.add(
          function(
              form.function + ".truncate",
              1,
              3,
              (arguments, frame) -> truncate(form, arguments, frame.now())));
      all.add(clock(form, "statement", Frame::now));
      all.add(clock(form, "realtime", _ -> Frame.realTime()));
      all.add(
          clock(
              form,
              "transaction",
              frame -> TRANSACTION_TIMES.get(frame.graph.tx, _ -> frame.now())));
    }
    all.add(
        function(
            "datetime.fromepoch",
            2,
            2,
            (arguments, _) ->
                Instant.ofEpochSecond(integer(arguments.get(0)), integer(arguments.get(1)))
                    .atZone(ZoneOffset.UTC)));
    all.add(
        function(
            "datetime.fromepochmillis",
            1,
            1,
            (arguments, _) ->
                Instant.ofEpochMilli(integer(arguments.get(0))).atZone(ZoneOffset.UTC)));
    all.add(function("timestamp", 0, 0, (_, frame) -> frame.now().toEpochMilli()));
    all.add(function("duration", 1, 1, (arguments, _) -> duration(arguments.get(0))));
    all.add(measure("between", Interval::between));
    all.add(measure("inmonths", Interval::inMonths));
    all.add(measure("indays", Interval::inDays));
    all.add(measure("inseconds", Interval::inSeconds));
    return all;
  }

  /** A null gives null, be it an argument or a value in an argument's map that has no default. */
  private static TemporalFunction function(
      String name, int least, int most, TemporalFunction.Body body) {
    return new TemporalFunction(
        name,
        least,
        most,
        (arguments, frame) -> {
          for (Object argument : arguments) {
            if (argument == null || (argument instanceof Map<?, ?> map && holdsUnknown(map))) {
              return null;
            }
          }
          try {
            return body.apply(arguments, frame);
          } catch (DateTimeException | ArithmeticException e) {
            throw Mistakes.refused(name + "()", e);
          }
        });
  }

  private static boolean holdsUnknown(Map<?, ?> map) {
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (entry.getValue() == null && Components.leastOf(entry.getKey()) == null) {
        return true;
      }
    }
    return false;
  }

  private static TemporalFunction clock(Form form, String name, Function<Frame, Instant> clock) {
    return function(
        form.function + "." + name,
        0,
        1,
        (arguments, frame) -> {
          Instant now = clock.apply(frame);
          ZoneId zone =
              arguments.isEmpty()
                  ? ZoneOffset.UTC
                  : Components.zone(
                      arguments.getFirst() instanceof Map<?, ?> map && map.size() == 1
                          ? map.get("timezone")
                          : arguments.getFirst());
          return form.of(Parts.of(now.atZone(zone)), now);
        });
  }

  private static TemporalFunction measure(
      String name, Function<Interval, CalendarDuration> measure) {
    return function(
        "duration." + name,
        2,
        2,
        (arguments, _) -> measure.apply(Interval.of(arguments.get(0), arguments.get(1))));
  }

  private static Temporal make(Form form, List<@Nullable Object> arguments, Instant now) {
    Object argument = arguments.isEmpty() ? now.atZone(ZoneOffset.UTC) : arguments.getFirst();
    return switch (argument) {
      case Map<?, ?> map
          when form == Form.DATE_TIME
              && map.size() == 1
              && map.get("epochMillis") instanceof Long millis ->
          Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC);
      case Map<?, ?> map -> new Components(form, map).build(now);
      case String text -> form.of(form.parse(text), now);
      case Temporal point -> form.of(Parts.of(point, "The argument"), now);
      case null, default ->
          throw Mistakes.type(
              "The argument of " + form.function + "()", "text, a map, a date or a time", argument);
    };
  }

  private static Temporal truncate(Form form, List<@Nullable Object> arguments, Instant now) {
    if (!(arguments.getFirst() instanceof String unit)) {
      throw Mistakes.type("The unit", "text such as 'month'", arguments.getFirst());
    }
    Parts truncated =
        Truncation.truncate(
            Parts.of(
                arguments.size() > 1 ? arguments.get(1) : now.atZone(ZoneOffset.UTC),
                "What is truncated"),
            unit);
    if (arguments.size() < 3) {
      return form.of(truncated, now);
    }
    if (!(arguments.get(2) instanceof Map<?, ?> map)) {
      throw Mistakes.type("The third argument of truncate()", "a map", arguments.get(2));
    }
    return new Components(form, map).adjust(truncated, now);
  }

  private static CalendarDuration duration(@Nullable Object argument) {
    return switch (argument) {
      case Map<?, ?> map -> Durations.of(map);
      case String text -> Durations.parse(text);
      case CalendarDuration duration -> duration;
      case null, default ->
          throw Mistakes.type("The argument of duration()", "text or a map", argument);
    };
  }

  private static long integer(@Nullable Object argument) {
    if (argument instanceof Long number) {
      return number;
    }
    throw Mistakes.type("A time since the epoch", "an integer", argument);
  }
}
