package org.kithdb.internal.server.neo4j;

import java.util.Map;

/** A statement's warning, with the code and the category by which clients filter it. */
public record Notification(String code, String title, String description, String category) {
  private static final String UNKNOWN = "Neo.ClientNotification.Statement.Unknown";

  /** A summary's warnings are plain text, so their kind is known by their first words. */
  public static Notification of(String warning) {
    if (warning.startsWith("No node has the label ")) {
      return unknown("LabelWarning", "label", warning);
    }
    if (warning.startsWith("No relationship has the type ")) {
      return unknown("RelationshipTypeWarning", "relationship type", warning);
    }
    if (warning.startsWith("Nothing has the property ")) {
      return unknown("PropertyKeyWarning", "property key", warning);
    }
    return new Notification(
        "Kith.ClientNotification.Statement.Warning",
        "The statement may have a mistake.",
        warning,
        "GENERIC");
  }

  /** The form that both protocols send. */
  public Map<String, String> fields() {
    return Map.of(
        "code", code,
        "title", title,
        "description", description,
        "severity", "WARNING",
        "category", category);
  }

  private static Notification unknown(String code, String what, String warning) {
    return new Notification(
        UNKNOWN + code, "The graph has no such " + what + ".", warning, "UNRECOGNIZED");
  }
}
