package org.kithdb.internal.binding;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a plain value into one of a component's type. Text is accepted for every scalar, because
 * shells have nothing else and JavaScript has no 64-bit number. No number is ever truncated.
 *
 * @param name the type, as {@link Field#type} has it
 * @param convert throws an unchecked exception for a value that does not fit
 */
record Conversion(String name, UnaryOperator<Object> convert) {
  /** {@code enclosing} holds the records that are being described, as one may contain itself. */
  static Conversion to(Type type, Set<Class<?>> enclosing) {
    if (type instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
      Type[] arguments = generic.getActualTypeArguments();
      if (raw == List.class || raw == Collection.class || raw == Set.class) {
        return list(to(arguments[0], enclosing), raw == Set.class);
      }
      return raw == Map.class ? map(to(arguments[1], enclosing)) : to(raw, enclosing);
    }
    if (!(type instanceof Class<?> raw)) {
      return to(Object.class, enclosing);
    }
    if (raw.isEnum()) {
      return choice(raw.getEnumConstants());
    }
    Class<?> boxed = MethodType.methodType(raw).wrap().returnType();
    Conversion scalar = Scalars.to(boxed);
    if (scalar != null) {
      return scalar;
    }
    return raw.isRecord()
        ? record(raw.asSubclass(Record.class), enclosing)
        : new Conversion(lowerCase(raw.getSimpleName()), boxed::cast);
  }

  private static Conversion list(Conversion member, boolean asSet) {
    return new Conversion(
        "[" + member.name + "]",
        value -> {
          List<?> given = Scalars.members(value);
          List<@Nullable Object> members = new ArrayList<>(given.size());
          given.forEach(item -> members.add(member.member(item)));
          return asSet ? new LinkedHashSet<>(members) : members;
        });
  }

  private static Conversion map(Conversion member) {
    return new Conversion(
        "{*:" + member.name + "}",
        value -> {
          Map<Object, @Nullable Object> members = new LinkedHashMap<>();
          ((Map<?, ?>) value).forEach((key, item) -> members.put(key, member.member(item)));
          return members;
        });
  }

  private @Nullable Object member(@Nullable Object item) {
    return item == null && name.equals("any") ? null : convert.apply(requireNonNull(item));
  }

  private static Conversion choice(Object[] constants) {
    Map<String, Object> byName = new LinkedHashMap<>();
    for (Object constant : constants) {
      byName.put(lowerCase(((Enum<?>) constant).name()), constant);
    }
    return new Conversion(
        String.join("|", byName.keySet()),
        value -> requireNonNull(byName.get(lowerCase((String) value))));
  }

  @SuppressWarnings("unchecked") // A plain map's keys are strings.
  private static Conversion record(Class<? extends Record> type, Set<Class<?>> enclosing) {
    Set<Class<?>> inside = new HashSet<>(enclosing);
    String name =
        inside.add(type)
            ? Arrays.stream(type.getRecordComponents())
                .map(c -> "\"%s\":%s".formatted(c.getName(), to(c.getGenericType(), inside).name))
                .collect(joining(",", "{", "}"))
            : "{...}";
    return new Conversion(name, value -> RecordShape.of(type).bind((Map<String, ?>) value));
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
