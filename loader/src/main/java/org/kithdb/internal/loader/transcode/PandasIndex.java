package org.kithdb.internal.loader.transcode;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.kithdb.internal.value.ValueKind;

/**
 * The index of a data frame. pandas saves it after the other columns or, if it counts in even
 * steps, only as a note in the file's metadata.
 */
public final class PandasIndex {
  private static final Pattern UNNAMED = Pattern.compile("__index_level_\\d+__");
  private static final JsonMapper JSON = new JsonMapper();

  private PandasIndex() {}

  /** Whether a column is an index that had no name. */
  public static boolean isUnnamed(String column) {
    return UNNAMED.matcher(column).matches();
  }

  /** The columns with the index first, as it is in the frame. */
  static List<ParquetColumn> restore(List<ParquetColumn> columns, Map<String, String> metadata)
      throws JsonProcessingException {
    Set<ParquetColumn> ordered = new LinkedHashSet<>();
    for (JsonNode level :
        JSON.readTree(metadata.getOrDefault("pandas", "{}")).path("index_columns")) {
      String name = level.isTextual() ? level.textValue() : level.path("name").textValue();
      List<ParquetColumn> stored = columns.stream().filter(it -> it.name().equals(name)).toList();
      if (level.isTextual()) {
        ordered.addAll(stored);
      } else if (name != null && stored.isEmpty()) {
        long start = level.path("start").asLong();
        long step = level.path("step").asLong();
        ordered.add(new ParquetColumn.Implied(name, ValueKind.LONG, row -> start + row * step));
      }
    }
    List<ParquetColumn> all = new ArrayList<>(ordered);
    columns.stream().filter(column -> !ordered.contains(column)).forEach(all::add);
    return all;
  }
}
