package org.kithdb.internal.snb.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.snb.data.rows.FileLoad;

/** A graph's files, and which of Datagen's layouts they have. The persons' header tells. */
final class GraphFiles {
  static final Format FORMAT = Format.unquoted('|');

  private static final Set<String> STATIC = Set.of("place", "organisation", "tagclass", "tag");

  private final Path graph;
  private final List<String> personHeader;

  GraphFiles(Path graph) {
    this.graph = graph;
    this.personHeader = FileLoad.header(parts("person", "every layout").getFirst(), FORMAT);
  }

  /** Whether to-one links are columns of the node files, and not files of their own. */
  boolean mergesLinks() {
    return personHeader.stream().anyMatch("place"::equalsIgnoreCase);
  }

  /** Whether languages and emails are columns of the persons' file, and not files of their own. */
  boolean mergesLists() {
    return personHeader.stream().anyMatch("email"::equalsIgnoreCase);
  }

  /** The parts of a table, of which there must be one or more. */
  List<Path> parts(String table) {
    String lists = mergesLists() ? "Composite" : "";
    String links = mergesLinks() ? "MergeForeign" : "";
    String layout = (lists + links).isEmpty() ? "Basic" : lists + links;
    return parts(table, "the layout of the person files, Csv" + layout + ",");
  }

  private List<Path> parts(String table, String layout) {
    Path folder = graph.resolve(STATIC.contains(table.split("_", 2)[0]) ? "static" : "dynamic");
    List<Path> parts = Folder.files(folder, table + "_\\d+_\\d+\\.csv");
    if (parts.isEmpty()) {
      throw new KithException(
          "%s: no such file, plain, .gz or .zst, but %s has one. Copy or unpack the data set again."
              .formatted(folder.resolve(table + "_0_0.csv"), layout));
    }
    return parts;
  }
}
