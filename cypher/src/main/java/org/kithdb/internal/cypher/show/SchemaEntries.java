package org.kithdb.internal.cypher.show;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;

/** What SHOW INDEXES and SHOW CONSTRAINTS list, for the procedures that must agree with them. */
public final class SchemaEntries {
  /**
   * An index or a constraint.
   *
   * @param type as SHOW names it, such as {@code RANGE} or {@code UNIQUENESS}
   * @param statement the command that would create it
   */
  public record Entry(
      String name,
      String type,
      boolean onEdges,
      List<String> labels,
      List<String> properties,
      boolean ownedByConstraint,
      String statement) {
    public boolean covers(boolean edges, String label) {
      return onEdges == edges && labels.contains(label);
    }
  }

  private SchemaEntries() {}

  public static List<Entry> indexes(ReadTx tx) {
    return SchemaListing.indexes(tx).map(SchemaEntries::entry).toList();
  }

  public static List<Entry> constraints(ReadTx tx) {
    return SchemaListing.constraints(tx).map(SchemaEntries::entry).toList();
  }

  private static Entry entry(Map<String, Object> row) {
    return new Entry(
        String.valueOf(row.get("name")),
        String.valueOf(row.get("type")),
        "RELATIONSHIP".equals(row.get("entityType")),
        names(row.get("labelsOrTypes")),
        names(row.get("properties")),
        row.get("owningConstraint") != null,
        String.valueOf(row.get("createStatement")));
  }

  private static List<String> names(@Nullable Object list) {
    return list instanceof List<?> names ? names.stream().map(String::valueOf).toList() : List.of();
  }
}
