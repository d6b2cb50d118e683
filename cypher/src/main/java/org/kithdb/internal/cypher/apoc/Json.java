package org.kithdb.internal.cypher.apoc;

import static org.kithdb.internal.cypher.routine.Routine.lenient;
import static org.kithdb.internal.cypher.routine.Routine.strict;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.cypher.graph.EdgeRef;
import org.kithdb.internal.cypher.graph.NodeRef;
import org.kithdb.internal.cypher.graph.PathRef;
import org.kithdb.internal.cypher.routine.Invocation;
import org.kithdb.internal.cypher.routine.Routine;
import org.kithdb.internal.cypher.runtime.Budget;
import org.kithdb.internal.cypher.value.Boundary;
import org.kithdb.internal.cypher.value.ListBuilder;
import org.kithdb.internal.cypher.value.Values;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.Point;

/** The functions of {@code apoc.convert} that write and read JSON. */
final class Json {
  /** What a character of JSON can become on the heap, as in a list of empty maps. */
  private static final long BYTES_PER_CHARACTER = 24;

  /** An escape takes six characters, where a character weighs two bytes. */
  private static final long CHARACTERS_PER_BYTE = 3;

  /** Loads Jackson only when JSON is used. */
  private static final class Jackson {
    static final ObjectMapper MAPPER =
        new ObjectMapper(
            JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
                .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(Budget.MAX_DEPTH).build())
                .build());

    static String write(@Nullable Object plain, Invocation call) {
      Values.requireText(CHARACTERS_PER_BYTE * call.budget.sizeOf(plain), call.budget);
      try {
        return MAPPER.writeValueAsString(plain);
      } catch (JsonProcessingException e) {
        throw call.invalid("cannot write JSON: " + e.getOriginalMessage() + ".");
      }
    }

    static @Nullable Object read(String text, Invocation call) {
      call.budget.require(BYTES_PER_CHARACTER * text.length());
      try {
        return MAPPER.readValue(text, Object.class);
      } catch (JsonProcessingException e) {
        String place =
            e.getLocation() == null
                ? ""
                : " at line %d, column %d"
                    .formatted(e.getLocation().getLineNr(), e.getLocation().getColumnNr());
        throw call.invalid("cannot read its JSON%s: %s.".formatted(place, e.getOriginalMessage()));
      }
    }
  }

  private Json() {}

  static List<Routine> all() {
    return List.of(
        lenient(
            "apoc.convert.toJson(value ANY) STRING", it -> Jackson.write(plain(it.get(0), it), it)),
        strict(
            "apoc.convert.fromJsonMap(json STRING, path? STRING) MAP",
            it -> read(it, ValueType.MAP)),
        strict(
            "apoc.convert.fromJsonList(json STRING, path? STRING) LIST",
            it -> read(it, ValueType.LIST)));
  }

  private static @Nullable Object read(Invocation call, ValueType type) {
    if (!Set.of("", "$").contains(call.string(1, ""))) {
      throw call.unsupported("a JSON path. Read the whole value, and take its part in Cypher");
    }
    Object value =
        call.string(0).isBlank()
            ? null
            : Boundary.in(Jackson.read(call.string(0), call), call.frame);
    return value == null ? null : call.as(type, value, "what its JSON holds");
  }

  /** The maps, lists and scalars that stand for a value. */
  private static @Nullable Object plain(@Nullable Object value, Invocation call) {
    return switch (value) {
      case null -> null;
      case Boolean _, Number _, String _ -> value;
      case NodeRef(long id) -> node(id, call);
      case EdgeRef(long id) -> edge(id, call);
      case PathRef path -> plain(PathFunctions.elements(path), call);
      case Point point -> point(point);
      case List<?> list -> ListBuilder.map(list, item -> plain(item, call), call.budget);
      case Map<?, ?> map -> {
        call.budget.require(call.budget.sizeOf(map));
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        map.forEach((key, member) -> members.put(key, plain(member, call)));
        yield members;
      }
      case NodeValue _, EdgeValue _ -> throw call.unsupported("the parts of a schema's graph");
      default -> value.toString();
    };
  }

  private static Map<?, ?> node(long id, Invocation call) {
    Map<String, @Nullable Object> node = entity(id, "node", call);
    List<String> labels = call.graph.labels(id);
    if (!labels.isEmpty()) {
      node.put("labels", labels.stream().sorted().toList());
    }
    return withProperties(node, id, call);
  }

  private static Map<?, ?> edge(long id, Invocation call) {
    Map<String, @Nullable Object> edge = entity(id, "relationship", call);
    edge.put("label", call.graph.type(id));
    edge.put("start", node(call.graph.source(id), call));
    edge.put("end", node(call.graph.target(id), call));
    return withProperties(edge, id, call);
  }

  private static Map<String, @Nullable Object> entity(long id, String type, Invocation call) {
    Map<String, @Nullable Object> entity = new LinkedHashMap<>();
    entity.put("id", Long.toString(call.graph.tx.publicId(id)));
    entity.put("type", type);
    return entity;
  }

  private static Map<?, ?> withProperties(
      Map<String, @Nullable Object> entity, long id, Invocation call) {
    Map<String, Object> properties = call.graph.properties(id);
    if (!properties.isEmpty()) {
      entity.put("properties", plain(properties, call));
    }
    return entity;
  }

  private static Map<?, ?> point(Point point) {
    boolean geographic = point.crs().isGeographic();
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("crs", point.crs().toString());
    members.put(geographic ? "latitude" : "x", geographic ? point.y() : point.x());
    members.put(geographic ? "longitude" : "y", geographic ? point.x() : point.y());
    members.put(geographic ? "height" : "z", point.z());
    return members;
  }
}
