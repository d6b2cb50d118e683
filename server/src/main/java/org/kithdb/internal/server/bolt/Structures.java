package org.kithdb.internal.server.bolt;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.binding.BindingException;
import org.kithdb.internal.graph.ElementIds;
import org.kithdb.internal.server.neo4j.Status;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.query.CalendarDuration;
import org.kithdb.query.EdgeValue;
import org.kithdb.query.NodeValue;
import org.kithdb.query.PathValue;
import org.kithdb.query.Point;

/** The structures of graph, temporal and spatial values. */
final class Structures {
  private static final int NODE = 'N';
  private static final int EDGE = 'R';
  private static final int EDGE_OF_PATH = 'r';
  private static final int PATH = 'P';
  private static final int DATE = 'D';
  private static final int TIME = 'T';
  private static final int LOCAL_TIME = 't';
  private static final int DATE_TIME_AT_OFFSET = 'I';
  private static final int DATE_TIME_IN_ZONE = 'i';
  private static final int LEGACY_DATE_TIME_AT_OFFSET = 'F';
  private static final int LEGACY_DATE_TIME_IN_ZONE = 'f';
  private static final int LOCAL_DATE_TIME = 'd';
  private static final int DURATION = 'E';
  private static final int POINT_2D = 'X';
  private static final int POINT_3D = 'Y';

  private Structures() {}

  static Structure of(Object value, UUID graph, Version version) {
    return switch (ValueKind.of(value)) {
      case DATE -> Structure.of(DATE, ((LocalDate) value).toEpochDay());
      case LOCAL_TIME -> Structure.of(LOCAL_TIME, ((LocalTime) value).toNanoOfDay());
      case TIME -> {
        var time = (OffsetTime) value;
        yield Structure.of(
            TIME, time.toLocalTime().toNanoOfDay(), (long) time.getOffset().getTotalSeconds());
      }
      case LOCAL_DATETIME -> {
        var at = (LocalDateTime) value;
        yield Structure.of(LOCAL_DATE_TIME, at.toEpochSecond(UTC), at.getLong(NANO_OF_SECOND));
      }
      case ZONED_DATETIME -> dateTime((ZonedDateTime) value, version);
      case DURATION -> {
        var it = (CalendarDuration) value;
        yield Structure.of(DURATION, it.months(), it.days(), it.seconds(), (long) it.nanos());
      }
      case POINT -> {
        var it = (Point) value;
        long srid = it.crs().srid();
        yield it.z() == null
            ? Structure.of(POINT_2D, srid, it.x(), it.y())
            : Structure.of(POINT_3D, srid, it.x(), it.y(), it.z());
      }
      // PackStream has markers for these, or else no query gives them.
      case BOOLEAN, INT, LONG, DOUBLE, STRING, LIST, INSTANT, BYTES, VECTOR ->
          throw unsendable(value);
      case null -> ofGraph(value, graph, version);
    };
  }

  private static Structure dateTime(ZonedDateTime at, Version version) {
    boolean inUtc = version.hasUtc();
    long seconds = inUtc ? at.toEpochSecond() : at.toLocalDateTime().toEpochSecond(UTC);
    long nanos = at.getNano();
    return at.getZone() instanceof ZoneOffset offset
        ? Structure.of(
            inUtc ? DATE_TIME_AT_OFFSET : LEGACY_DATE_TIME_AT_OFFSET,
            seconds,
            nanos,
            (long) offset.getTotalSeconds())
        : Structure.of(
            inUtc ? DATE_TIME_IN_ZONE : LEGACY_DATE_TIME_IN_ZONE,
            seconds,
            nanos,
            at.getZone().getId());
  }

  private static Structure ofGraph(Object value, UUID graph, Version version) {
    return switch (value) {
      case NodeValue node when !version.hasElementIds() ->
          Structure.of(NODE, node.id(), node.labels(), node.properties());
      case EdgeValue edge when !version.hasElementIds() ->
          Structure.of(
              EDGE, edge.id(), edge.source(), edge.target(), edge.type(), edge.properties());
      case NodeValue node ->
          Structure.of(
              NODE,
              node.id(),
              node.labels(),
              node.properties(),
              ElementIds.ofNode(graph, node.id()));
      case EdgeValue edge ->
          Structure.of(
              EDGE,
              edge.id(),
              edge.source(),
              edge.target(),
              edge.type(),
              edge.properties(),
              ElementIds.ofEdge(graph, edge.id()),
              ElementIds.ofNode(graph, edge.source()),
              ElementIds.ofNode(graph, edge.target()));
      case PathValue path -> path(path, graph, version);
      default -> throw unsendable(value);
    };
  }

  private static BindingException unsendable(Object value) {
    return new BindingException("A " + value.getClass().getName() + " cannot be sent.");
  }

  /** The value of a structure, or a {@link CallException}. */
  static Object toValue(Structure it, Version version) {
    try {
      return switch (it.tag()) {
        case NODE ->
            new NodeValue(
                it.requireFields(version.hasElementIds() ? 4 : 3).number(0),
                it.list(1, String.class),
                it.map(2));
        case EDGE ->
            new EdgeValue(
                it.requireFields(version.hasElementIds() ? 8 : 5).number(0),
                it.text(3),
                it.number(1),
                it.number(2),
                it.map(4));
        case EDGE_OF_PATH, PATH -> throw Status.unsupported("paths");
        case DATE -> LocalDate.ofEpochDay(it.requireFields(1).number(0));
        case LOCAL_TIME -> LocalTime.ofNanoOfDay(it.requireFields(1).number(0));
        case TIME ->
            LocalTime.ofNanoOfDay(it.requireFields(2).number(0)).atOffset(offset(it.number(1)));
        case LOCAL_DATE_TIME -> LocalDateTime.ofInstant(instant(it.requireFields(2)), UTC);
        case DATE_TIME_AT_OFFSET, LEGACY_DATE_TIME_AT_OFFSET ->
            zoned(it, offset(it.requireFields(3).number(2)), version);
        case DATE_TIME_IN_ZONE, LEGACY_DATE_TIME_IN_ZONE ->
            zoned(it, ZoneId.of(it.requireFields(3).text(2)), version);
        case DURATION ->
            CalendarDuration.of(
                it.requireFields(4).number(0), it.number(1), it.number(2), it.number(3));
        case POINT_2D -> point(it.requireFields(3), null);
        case POINT_3D -> point(it, it.requireFields(4).real(3));
        default -> throw Status.invalid("No value has the tag 0x%02X.".formatted(it.tag()));
      };
    } catch (DateTimeException | ArithmeticException e) {
      throw Status.invalid(
          "A date, time or duration is not valid: %.200s.".formatted(e.getMessage()));
    }
  }

  /** Each step is an edge's place from 1, negative if it points back, and a node's place from 0. */
  private static Structure path(PathValue path, UUID graph, Version version) {
    List<Structure> edges = new ArrayList<>();
    List<Long> steps = new ArrayList<>();
    for (EdgeValue edge : path.edges()) {
      boolean forward = edge.source() == path.nodes().get(edges.size()).id();
      edges.add(
          version.hasElementIds()
              ? Structure.of(
                  EDGE_OF_PATH,
                  edge.id(),
                  edge.type(),
                  edge.properties(),
                  ElementIds.ofEdge(graph, edge.id()))
              : Structure.of(EDGE_OF_PATH, edge.id(), edge.type(), edge.properties()));
      long place = edges.size();
      steps.add(forward ? place : -place);
      steps.add(place);
    }
    return Structure.of(PATH, path.nodes(), edges, steps);
  }

  private static Point point(Structure it, @Nullable Double z) {
    try {
      return new Point(Point.Crs.of(it.number(0)), it.real(1), it.real(2), z);
    } catch (IllegalArgumentException e) {
      throw Status.invalid("A point is not valid: %s.".formatted(e.getMessage()));
    }
  }

  /** The legacy form cannot tell the two passes of an hour that repeats, and means the first. */
  private static ZonedDateTime zoned(Structure it, ZoneId zone, Version version) {
    boolean inUtc = it.tag() == DATE_TIME_AT_OFFSET || it.tag() == DATE_TIME_IN_ZONE;
    if (inUtc != version.hasUtc()) {
      throw Status.invalid(
          "This connection takes no date and time with the tag 0x%02X.".formatted(it.tag()));
    }
    return inUtc
        ? instant(it).atZone(zone)
        : LocalDateTime.ofInstant(instant(it), UTC).atZone(zone);
  }

  private static Instant instant(Structure secondsAndNanos) {
    return Instant.ofEpochSecond(secondsAndNanos.number(0), secondsAndNanos.number(1));
  }

  private static ZoneOffset offset(long seconds) {
    return ZoneOffset.ofTotalSeconds(Math.toIntExact(seconds));
  }
}
