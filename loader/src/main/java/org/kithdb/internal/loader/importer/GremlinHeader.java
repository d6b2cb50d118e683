package org.kithdb.internal.loader.importer;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the header of Gremlin's CSV, with {@code ~id} and {@code ~label}, as Neo4j's notation. */
final class GremlinHeader {
  private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\);");

  private GremlinHeader() {}

  /** Where an argument names the label or the type, these are columns like any other. */
  static boolean isOf(Input input, List<String> header) {
    return input.name() == null && header.contains("~label");
  }

  static Heading heading(Input input, List<String> header, String text) {
    return Heading.of(
        switch (text) {
          case "~id" -> idName(header) + (input.holdsEdges() ? "" : ":ID");
          case "~label" -> input.holdsEdges() ? ":TYPE" : ":LABEL";
          case "~from" -> ":START_ID";
          case "~to" -> ":END_ID";
          // Gremlin's Date may have a time of day.
          default ->
              text.replaceFirst("(?i)(?<!\\\\):bool\\b", ":boolean")
                  .replaceFirst("(?i)(?<!\\\\):date\\b", ":datetime")
                  .replace("\\:", ":");
        });
  }

  /** The items of an array, in which a backslash escapes a semicolon. */
  static String[] items(String cell) {
    return Stream.of(SEPARATOR.split(cell, -1))
        .map(it -> it.replace("\\;", ";"))
        .toArray(String[]::new);
  }

  private static String idName(List<String> header) {
    return header.stream().anyMatch(text -> Heading.of(text).name().equals("id")) ? "~id" : "id";
  }
}
