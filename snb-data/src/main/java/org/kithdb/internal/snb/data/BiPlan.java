package org.kithdb.internal.snb.data;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.snb.data.rows.FileLoad;
import org.kithdb.schema.Schema;

/** The reading of a BI data set's initial snapshot. */
final class BiPlan implements Plan {
  private final BiLayout layout;
  private final Map<BiTable, List<Path>> parts = new LinkedHashMap<>();

  BiPlan(DataSet data, Schema schema) {
    layout = new BiLayout(data, schema);
    find(layout.staticTables(), data.graph().resolve("static"));
    find(layout.dynamicTables(), data.graph().resolve("dynamic"));
  }

  @Override
  public Format format() {
    return BiLayout.FORMAT;
  }

  @Override
  public long bytes() {
    return parts.values().stream().flatMap(List::stream).mapToLong(p -> p.toFile().length()).sum();
  }

  @Override
  public void run(FileLoad files) {
    parts.forEach(
        (table, paths) -> {
          switch (table) {
            case BiTable.OfNodes nodes -> files.nodes(paths, nodes.kind(), nodes.fields());
            case BiTable.OfEdges edges ->
                files.edges(
                    paths, edges.relation(), edges.source(), edges.target(), edges.fields());
          }
        });
    layout.requirements().forEach(it -> files.requireLinks(it.kind(), it.relation(), it.remedy()));
  }

  private void find(List<BiTable> tables, Path folder) {
    tables.forEach(table -> parts.put(table, BiLayout.requireParts(folder.resolve(table.name()))));
  }
}
