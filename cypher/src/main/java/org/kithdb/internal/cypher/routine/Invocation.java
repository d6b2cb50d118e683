package org.kithdb.internal.cypher.routine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.catalog.Ids;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.runtime.Frame;
import org.kithdb.internal.cypher.value.Errors;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.internal.graph.ElementIds;
import org.kithdb.query.QueryException;

/**
 * The arguments of one call, which have the types of its {@link Heading}. A list or a map that is
 * null or was left out reads as an empty one. Any other null is refused where there is no default.
 */
public final class Invocation {
  /** What a routine may use for each item of a list, for a copy or a hash table. */
  private static final long WORKING_BYTES = 64;

  public final Frame frame;
  public final Graph graph;
  public final Budget budget;
  private final Heading heading;
  private final @Nullable Object[] values;

  Invocation(Heading heading, List<@Nullable Object> given, Frame frame) {
    this.heading = heading;
    this.frame = frame;
    graph = frame.graph;
    budget = frame.budget;
    values = new Object[heading.parameters().size()];
    for (int i = 0; i < given.size(); i++) {
      Object value = given.get(i);
      if (value != null) {
        values[i] = as(heading.parameters().get(i).type(), value, parameter(i));
        budget.tickFor(value);
      }
    }
  }

  /** A value as a type. A node or a relationship serves as the map of its properties. */
  public Object as(ValueType type, @Nullable Object value, String place) {
    ValueType given = Values.typeOf(value);
    if (type == ValueType.MAP && (given == ValueType.NODE || given == ValueType.EDGE)) {
      return graph.properties(Values.idOf(value));
    }
    if (value == null
        || !(type == ValueType.ANY
            || type == given
            || (type == ValueType.NUMBER && given.isNumber()))) {
      throw Errors.wrongType(
          "%s() needs %s as %s".formatted(heading.name(), type.inWords(), place), value);
    }
    if (value instanceof List<?> list) {
      budget.require(WORKING_BYTES * list.size());
    }
    return value;
  }

  private String parameter(int index) {
    return heading.parameters().get(index).name();
  }

  public boolean isNull(int index) {
    return values[index] == null;
  }

  public @Nullable Object get(int index) {
    return values[index];
  }

  private Object required(int index) {
    return as(heading.parameters().get(index).type(), values[index], parameter(index));
  }

  public String string(int index) {
    return (String) required(index);
  }

  public String string(int index, String otherwise) {
    return values[index] instanceof String text ? text : otherwise;
  }

  public long integer(int index) {
    return (Long) required(index);
  }

  public long integer(int index, long otherwise) {
    return values[index] instanceof Long number ? number : otherwise;
  }

  public boolean flag(int index, boolean otherwise) {
    return values[index] instanceof Boolean flag ? flag : otherwise;
  }

  public PathRef path(int index) {
    return (PathRef) required(index);
  }

  /** The id of a node that has not been deleted. */
  public long node(int index) {
    long id = Values.idOf(required(index));
    graph.requireLive(id);
    return id;
  }

  public List<?> list(int index) {
    Object value = values[index];
    return value == null ? List.of() : Values.asList(value);
  }

  public Map<String, @Nullable Object> map(int index) {
    Object value = values[index];
    return value == null ? Collections.<String, @Nullable Object>emptyMap() : asMap(value);
  }

  public Config config(int index) {
    return new Config(map(index), this);
  }

  public List<String> strings(int index) {
    return items(index, ValueType.STRING).map(String.class::cast).toList();
  }

  public List<Map<String, @Nullable Object>> maps(int index) {
    return items(index, ValueType.MAP).map(Invocation::asMap).toList();
  }

  /** The items of a list, which must all have a type. */
  public Stream<Object> items(int index, ValueType type) {
    String place = "each item of " + parameter(index);
    return list(index).stream().map(item -> as(type, item, place));
  }

  /** The ids of the nodes or the edges that a value names: as such, by id, or in a list. */
  public List<Long> entities(@Nullable Object value, ValueType type) {
    List<Long> ids = new ArrayList<>();
    for (Object item : value == null ? List.of() : Values.asList(value)) {
      budget.tick();
      long id =
          switch (item) {
            case Long publicId -> find(publicId, item, type);
            case String elementId -> find(ElementIds.publicIdIn(elementId), item, type);
            case null, default -> Values.idOf(as(type, item, "what it works on"));
          };
      graph.requireLive(id);
      ids.add(id);
    }
    return ids;
  }

  private long find(long publicId, Object written, ValueType type) {
    long id = graph.tx.resolve(publicId);
    if (id == Ids.NULL
        || (graph.layout().table(id) instanceof StoredNodes) != (type == ValueType.NODE)
        || (written instanceof String && !graph.elementId(id).equals(written))) {
      throw new QueryException(
          QueryException.Kind.ENTITY_NOT_FOUND,
          "DeletedEntityAccess",
          "%s() was given %s, which is not the id of %s."
              .formatted(heading.name(), Errors.describe(written), type.inWords()));
    }
    return id;
  }

  @SuppressWarnings("unchecked") // A map's keys are strings.
  public static Map<String, @Nullable Object> asMap(Object map) {
    return (Map<String, @Nullable Object>) map;
  }

  /** The map of each key to the value in its place. */
  public Map<String, @Nullable Object> zip(List<String> keys, List<?> items) {
    if (keys.size() != items.size()) {
      throw invalid(
          "needs a value for each key, but was given %d keys and %d values."
              .formatted(keys.size(), items.size()));
    }
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), items.get(i));
    }
    return map;
  }

  /** Gathers a list, whose items count against the budget as they come. */
  public List<?> collect(Stream<?> items) {
    var list = new ListBuilder(budget, 0);
    items.forEachOrdered(list::add);
    return list.build();
  }

  public TickingRegex regex(String regex) {
    return new TickingRegex(heading.name() + "()", regex, budget);
  }

  /** The error for an argument, whose message continues the routine's name. */
  public QueryException invalid(String complaint) {
    return new QueryException(
        QueryException.Kind.ARGUMENT, "InvalidArgumentValue", heading.name() + "() " + complaint);
  }

  /** The error for something that Neo4j's routine of this name can do, and this one cannot. */
  public QueryException unsupported(String what) {
    return new QueryException(
        QueryException.Kind.UNSUPPORTED,
        "UnsupportedFeature",
        "Kith's %s() does not support %s.".formatted(heading.name(), what));
  }
}
