package org.kithdb.internal.server.http;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_TIME;
import static java.time.format.DateTimeFormatter.ISO_ZONED_DATE_TIME;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.graph.ElementIds;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.internal.value.Values;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;
import org.kithdb.query.Point;

/** Writes Cypher's values as the Query API does: bare, or each with the name of its type. */
final class QueryValueWriter {
  private final JsonGenerator out;
  private final UUID graph;
  private final boolean typed;

  QueryValueWriter(JsonGenerator out, UUID graph, boolean typed) {
    this.out = out;
    this.graph = graph;
    this.typed = typed;
  }

  void array(Collection<?> members) throws IOException {
    out.writeStartArray();
    for (Object member : members) {
      value(member);
    }
    out.writeEndArray();
  }

  void value(@Nullable Object value) throws IOException {
    if (value == null) {
      as("Null", out::writeNull);
      return;
    }
    switch (ValueKind.of(value)) {
      case BOOLEAN -> as("Boolean", () -> out.writeBoolean((Boolean) value));
      case INT, LONG -> number("Integer", value);
      case DOUBLE -> number("Float", value);
      case STRING -> text("String", (String) value);
      case BYTES -> as("Base64", () -> out.writeBinary((byte[]) value));
      case LIST, VECTOR -> as("List", () -> array(requireNonNull(Values.asList(value))));
      case DATE -> text("Date", value.toString());
      case LOCAL_TIME -> text("LocalTime", ISO_LOCAL_TIME.format((LocalTime) value));
      case TIME -> text("Time", ISO_OFFSET_TIME.format((OffsetTime) value));
      case LOCAL_DATETIME ->
          text("LocalDateTime", ISO_LOCAL_DATE_TIME.format((LocalDateTime) value));
      case ZONED_DATETIME -> dateTime((ZonedDateTime) value);
      case INSTANT -> dateTime(((Instant) value).atZone(ZoneOffset.UTC));
      case DURATION -> text("Duration", value.toString());
      case POINT -> point((Point) value);
      case null -> unstorable(value);
    }
  }

  private void unstorable(Object value) throws IOException {
    switch (value) {
      case Map<?, ?> map -> as("Map", () -> object(map));
      case NodeValue node -> as("Node", () -> node(node));
      case EdgeValue edge -> as("Relationship", () -> edge(edge));
      case PathValue path -> as("Path", () -> path(path));
      default -> throw new BindingException("A " + value.getClass().getName() + " cannot be sent.");
    }
  }

  /** Typed, it is text, which no parser rounds. */
  private void number(String type, Object number) throws IOException {
    if (typed) {
      text(type, number.toString());
    } else {
      JsonWriter.write(out, number);
    }
  }

  /** Only typed JSON names a zone. */
  private void dateTime(ZonedDateTime at) throws IOException {
    if (typed && !(at.getZone() instanceof ZoneOffset)) {
      text("ZonedDateTime", ISO_ZONED_DATE_TIME.format(at));
    } else {
      text("OffsetDateTime", ISO_OFFSET_DATE_TIME.format(at));
    }
  }

  private void point(Point it) throws IOException {
    text(
        "Point",
        it.z() == null
            ? "SRID=%s;POINT (%s %s)".formatted(it.crs().srid(), it.x(), it.y())
            : "SRID=%s;POINT Z (%s %s %s)".formatted(it.crs().srid(), it.x(), it.y(), it.z()));
  }

  private void object(Map<?, ?> map) throws IOException {
    out.writeStartObject();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      out.writeFieldName((String) entry.getKey());
      value(entry.getValue());
    }
    out.writeEndObject();
  }

  private void node(NodeValue node) throws IOException {
    out.writeStartObject();
    field("elementId", "_element_id", ElementIds.ofNode(graph, node.id()));
    field("labels", "_labels", node.labels());
    endEntity(node.properties());
  }

  private void edge(EdgeValue edge) throws IOException {
    out.writeStartObject();
    field("elementId", "_element_id", ElementIds.ofEdge(graph, edge.id()));
    field("startNodeElementId", "_start_node_element_id", ElementIds.ofNode(graph, edge.source()));
    field("endNodeElementId", "_end_node_element_id", ElementIds.ofNode(graph, edge.target()));
    field("type", "_type", edge.type());
    endEntity(edge.properties());
  }

  private void path(PathValue path) throws IOException {
    out.writeStartArray();
    value(path.nodes().getFirst());
    for (int i = 0; i < path.edges().size(); i++) {
      value(path.edges().get(i));
      value(path.nodes().get(i + 1));
    }
    out.writeEndArray();
  }

  private void field(String plainName, String typedName, Object bare) throws IOException {
    out.writeFieldName(typed ? typedName : plainName);
    JsonWriter.write(out, bare);
  }

  private void endEntity(Map<?, ?> properties) throws IOException {
    out.writeFieldName(typed ? "_properties" : "properties");
    object(properties);
    out.writeEndObject();
  }

  private void text(String type, String text) throws IOException {
    as(type, () -> out.writeString(text));
  }

  private void as(String type, JsonWriter.Writing content) throws IOException {
    if (typed) {
      out.writeStartObject();
      out.writeStringField(TypedJson.TYPE, type);
      out.writeFieldName(TypedJson.VALUE);
    }
    content.run();
    if (typed) {
      out.writeEndObject();
    }
  }
}
