package org.kithdb.internal.loader.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.kithdb.internal.loader.bulk.Cell;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.loader.bulk.Workers;
import org.kithdb.internal.value.ValueKind;
import org.kithdb.loader.Progress;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Property;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Type;

/** Writes the files of nodes that an edge list implies, for the labels that have no other nodes. */
final class ImpliedNodes implements AutoCloseable {
  /** Keeps these ids apart from those of the files that name no group. */
  static final String GROUP = "implied";

  /** A data frame saves whole numbers like this if one in their column is missing. */
  private static final Pattern WHOLE_DECIMAL = Pattern.compile("-?(0|[1-9]\\d{0,14})\\.0");

  private record End(InputPart part, int column) {}

  private final Settings settings;
  private final IdSpaces ids;
  private final Workers workers;
  private final List<Path> files = new ArrayList<>();

  ImpliedNodes(Settings settings, IdSpaces ids, Workers workers) {
    this.settings = settings;
    this.ids = ids;
    this.workers = workers;
  }

  /** Call it once the files of nodes have been surveyed. */
  List<InputPart> of(List<InputPart> edgeParts, Schema known, List<String> remarks)
      throws IOException {
    Map<String, List<End>> byLabel = new LinkedHashMap<>();
    for (InputPart part : edgeParts) {
      List<Input.Anchor> anchors = List.of(part.input.start(), part.input.end());
      for (int end = 0; end < 2 && !part.layout().isEmpty(); end++) {
        String label = anchors.get(end).table();
        if (label != null && (ids.isNewLabel(label) || isBare(label, known))) {
          byLabel
              .computeIfAbsent(label, _ -> new ArrayList<>())
              .add(new End(part, part.layout().ends().get(end)));
        }
      }
    }
    List<InputPart> parts = new ArrayList<>();
    for (Map.Entry<String, List<End>> entry : byLabel.entrySet()) {
      String label = entry.getKey();
      parts.add(write(label, known.findTable(label).flatMap(NodeTable::key), entry.getValue()));
      remarks.add(
          "No file holds %s nodes, so each id at such an end of an edge became one."
              .formatted(label));
    }
    return parts;
  }

  /**
   * Whether a merge may add to a label whose nodes are mere ids, as an earlier edge list left them.
   */
  private boolean isBare(String label, Schema known) {
    return settings.merges()
        && !ids.isImported(label)
        && known
            .findTable(label)
            .filter(table -> table.key().isPresent() && table.properties().size() == 1)
            .isPresent();
  }

  private InputPart write(String label, Optional<Property> key, List<End> ends) throws IOException {
    Path file = Files.createTempFile("kith-nodes-", ".csv");
    files.add(file);
    boolean areText =
        key.isPresent()
            ? key.get().type() == Type.STRING
            : ends.stream().anyMatch(end -> end.part().kindOf(end.column()) == ValueKind.STRING);
    boolean areNumbers = !areText && writeIds(file, ends, true);
    if (!areNumbers) {
      writeIds(file, ends, false);
    }
    ends.forEach(end -> requireCertain(end.part(), areNumbers));
    String heading =
        "%s:ID(%s){id-type:%s}"
            .formatted(
                key.map(Property::name).orElse(settings.keys().getOrDefault(label, "id")),
                GROUP,
                areNumbers ? "long" : "string");
    var format = new Format(Format.Syntax.CSV, ',', UTF_8, 0);
    var input = Input.nodes(label, List.of(file));
    return new InputPart(
        input,
        settings.forOwnFile(),
        file,
        format,
        ends.getFirst().part().headerLine,
        List.of(heading));
  }

  /** Writes each id once. Returns false if they were taken for numbers, and one is none. */
  private boolean writeIds(Path file, List<End> ends, boolean asNumbers) throws IOException {
    IdMap seen = ids.newMap();
    var fits = new AtomicBoolean(true);
    try (CsvWriter out = CsvWriter.builder().quoteStrategy(QuoteStrategies.ALWAYS).build(file)) {
      for (InputPart part : ends.stream().map(End::part).distinct().toList()) {
        int[] columns =
            ends.stream().filter(end -> end.part().equals(part)).mapToInt(End::column).toArray();
        part.read(
            workers,
            Progress.NONE,
            (layout, batch) -> {
              List<Object> found =
                  fits.get()
                      ? idsIn(new CheckedBatch(layout, batch), columns, asNumbers)
                      : List.of();
              return () -> {
                for (Object id : found) {
                  if (asNumbers && id instanceof String) {
                    fits.set(false);
                  } else if (seen.get(id) == IdMap.ABSENT) {
                    seen.put(id, 0);
                    out.writeRecord(id.toString());
                  }
                }
                return () -> {};
              };
            });
      }
    }
    return fits.get();
  }

  private static List<Object> idsIn(CheckedBatch rows, int[] columns, boolean asNumbers) {
    List<Object> found = new ArrayList<>();
    for (int row = 0; row < rows.batch.size(); row++) {
      for (int i = 0; i < columns.length && !rows.isRejected(row); i++) {
        Cell cell = rows.cell(row, columns[i]);
        Object id = IdMap.idIn(cell);
        if (asNumbers && id instanceof String && WHOLE_DECIMAL.matcher(cell).matches()) {
          found.add(Numbers.whole(cell, false));
        } else if (!cell.isEmpty() && !(asNumbers && CellShape.isMissing(cell))) {
          found.add(id);
        }
      }
    }
    return found;
  }

  /** Nodes that come from the edges cannot tell a header from an edge, or the ends from others. */
  private static void requireCertain(InputPart part, boolean areNumbers) {
    HeaderLayout layout = part.layout();
    if (!layout.edgeEnds().rivals().isEmpty()) {
      throw part.headerLine.error(
          "cannot tell which columns are the ends of the edges",
          "Say which with --ends TYPE=FROM,TO");
    }
    if (!areNumbers && !part.isJson() && !layout.isVouchedFor()) {
      throw part.headerLine.error(
          "cannot tell whether this line is a header or an edge",
          "Use --ends TYPE=FROM,TO if it is a header, and --columns TYPE=from,to if it is not");
    }
  }

  @Override
  public void close() throws IOException {
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }
}
