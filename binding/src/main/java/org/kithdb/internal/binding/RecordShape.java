package org.kithdb.internal.binding;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Values;
import org.kithdb.procedure.Description;

/**
 * A record class, seen as named values. A component is optional if it is marked {@link Nullable}.
 *
 * @param <R> the record
 */
public final class RecordShape<R extends Record> {
  private static final int LONGEST_QUOTE = 60;
  private static final ClassValue<RecordShape<?>> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordShape<?> computeValue(Class<?> type) {
          return new RecordShape<>(type.asSubclass(Record.class));
        }
      };

  private final Class<R> type;
  private final List<String> names;
  private final List<Field> fields;
  private final Conversion[] conversions;
  private final Method[] accessors;
  private final Constructor<R> constructor;

  private RecordShape(Class<R> type) {
    this.type = type;
    RecordComponent[] components = type.getRecordComponents();
    conversions = new Conversion[components.length];
    accessors = new Method[components.length];
    var described = new Field[components.length];
    for (int i = 0; i < components.length; i++) {
      conversions[i] = Conversion.to(components[i].getGenericType(), Set.of(type));
      accessors[i] = components[i].getAccessor();
      boolean optional = components[i].getAnnotatedType().isAnnotationPresent(Nullable.class);
      Description description = components[i].getAnnotation(Description.class);
      described[i] =
          new Field(
              components[i].getName(),
              conversions[i].name(),
              optional,
              description == null ? "" : description.value());
    }
    fields = List.of(described);
    names = fields.stream().map(Field::name).toList();
    try {
      constructor =
          type.getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new LinkageError("A record has no canonical constructor", e);
    }
    constructor.setAccessible(true);
    AccessibleObject.setAccessible(accessors, true);
  }

  /** The shape of a record class. */
  @SuppressWarnings("unchecked") // It was computed from that class.
  public static <R extends Record> RecordShape<R> of(Class<R> type) {
    return (RecordShape<R>) SHAPES.get(type);
  }

  /** A record's components by name, in order. */
  public static Map<String, @Nullable Object> asMap(Record record) {
    RecordShape<?> shape = of(record.getClass());
    return Rows.zip(shape.names, shape.values(record));
  }

  /** The components' names. */
  public List<String> names() {
    return names;
  }

  /** The components. */
  public List<Field> fields() {
    return fields;
  }

  /** A record's components, in order. */
  public List<@Nullable Object> values(Record record) {
    @Nullable Object[] values = new Object[accessors.length];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = accessors[i].invoke(record);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("An accessor of " + type.getName() + " failed", e);
    }
    return Arrays.asList(values);
  }

  /**
   * Makes a record of parameters, given as plain values.
   *
   * @throws BindingException if one is unknown, missing, of the wrong type or refused by the record
   */
  public R bind(Map<String, ? extends @Nullable Object> given) {
    @Nullable Object[] arguments = new Object[names.size()];
    int used = 0;
    boolean complete = true;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = convert(i, given.get(names.get(i)));
      used += arguments[i] == null ? 0 : 1;
      complete &= arguments[i] != null || fields.get(i).optional();
    }
    if (used < given.size()) {
      given.keySet().forEach(this::requireKnown);
    }
    if (!complete) {
      Stream<String> missing =
          fields.stream()
              .filter(f -> !f.optional() && given.get(f.name()) == null)
              .map(Field::name);
      throw new BindingException(
          "No value is given for %s.".formatted(missing.collect(joining(", "))));
    }
    return construct(arguments);
  }

  /** Makes a record of a row, in which component {@code i} is at {@code columns[i]}. */
  R bind(List<? extends @Nullable Object> row, int[] columns) {
    @Nullable Object[] arguments = new Object[columns.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = convert(i, row.get(columns[i]));
      if (arguments[i] == null && accessors[i].getReturnType().isPrimitive()) {
        throw new BindingException(names.get(i) + " is null, so it needs a type that can be.");
      }
    }
    return construct(arguments);
  }

  private void requireKnown(String name) {
    if (!names.contains(name)) {
      String advice = Suggestion.of(name, names);
      if (advice.isEmpty() && !names.isEmpty()) {
        advice = " The parameters are: %s.".formatted(String.join(", ", names));
      }
      throw new BindingException("There is no parameter %s.%s".formatted(quote(name), advice));
    }
  }

  private @Nullable Object convert(int i, @Nullable Object value) {
    try {
      return value == null ? null : conversions[i].convert().apply(value);
    } catch (RuntimeException _) {
      throw new BindingException(
          "%s must be <%s>, not %s.".formatted(names.get(i), conversions[i].name(), quote(value)));
    }
  }

  private R construct(@Nullable Object[] arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      // The record's own constructor has rejected a value.
      throw new BindingException(String.valueOf(requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  private static String quote(@Nullable Object value) {
    List<?> list = Values.asList(value);
    String text = String.valueOf(list != null ? list : value);
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return value instanceof String ? '"' + shown + '"' : shown;
  }
}
