package org.kithdb.internal.loader.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.kithdb.ReadTx;
import org.kithdb.error.KithException;
import org.kithdb.error.StorageException;
import org.kithdb.internal.graph.Census;
import org.kithdb.internal.graph.GraphReader;
import org.kithdb.internal.loader.EmptyFolder;
import org.kithdb.internal.loader.schema.EdgeInput;
import org.kithdb.internal.loader.schema.NodeInput;
import org.kithdb.internal.loader.schema.SchemaFile;
import org.kithdb.loader.Export;
import org.kithdb.loader.ExportFormat;
import org.kithdb.loader.Progress;

/** Runs an {@link Export}. */
public final class Exporter {
  private static final String SCHEMA = "schema.yaml";

  private Exporter() {}

  /** See {@link Export#write(ReadTx, Path, ExportFormat)}. */
  public static Export write(ReadTx tx, Path folder, ExportFormat format, Progress progress) {
    Path start = folder.resolve(format == ExportFormat.GRAPHML ? GraphMlFile.NAME : SCHEMA);
    var export = new Export(start, Census.nodeCount(tx), Census.edgeCount(tx));
    int passes = format == ExportFormat.PARQUET ? 2 : 1;
    progress.start("Exporting", Math.max(1, passes * (export.nodes() + export.edges())));
    try {
      fill(folder, tx, format, progress);
      return export;
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    } catch (UncheckedIOException e) {
      throw cannotWrite(folder, Objects.requireNonNull(e.getCause()));
    } finally {
      progress.finish();
    }
  }

  /** Writes out of sight, so that a killed run leaves nothing that passes for an export. */
  private static void fill(Path folder, ReadTx tx, ExportFormat format, Progress progress)
      throws IOException {
    boolean existed = Files.exists(folder);
    if (existed && !EmptyFolder.isAt(folder)) {
      throw new KithException(folder + " is not an empty folder. Choose a new or empty one.");
    }
    Path unfinished = Files.createDirectory(Files.createDirectories(folder).resolve("unfinished"));
    List<Path> moved = new ArrayList<>();
    try {
      for (Path file : writeFiles(tx, unfinished, format, progress)) {
        moved.add(Files.move(file, folder.resolve(unfinished.relativize(file))));
      }
      moved.clear();
    } finally {
      for (Path file : moved) {
        PathUtils.delete(file);
      }
      PathUtils.deleteDirectory(unfinished);
      if (!existed && PathUtils.isEmptyDirectory(folder)) {
        Files.delete(folder);
      }
    }
  }

  /** Returns the files and folders that it made, with the schema last. */
  private static List<Path> writeFiles(
      ReadTx tx, Path folder, ExportFormat format, Progress progress) throws IOException {
    if (format == ExportFormat.GRAPHML) {
      return List.of(GraphMlFile.write(GraphReader.of(tx), folder, progress));
    }
    var graph = new GraphFiles(GraphReader.of(tx), folder, format, progress);
    List<NodeInput> nodes = graph.writeNodes();
    List<EdgeInput> edges = graph.writeEdges();
    graph.finish();
    // Importing a spreadsheet's files would keep their apostrophes, so its schema lists none.
    boolean exact = format != ExportFormat.SPREADSHEET;
    SchemaFile.ofExport(
            ExportedSchema.of(GraphReader.of(tx)),
            exact ? nodes : List.of(),
            exact ? edges : List.of())
        .write(folder.resolve(SCHEMA));

    return Stream.of(
            nodes.stream().map(NodeInput::file),
            edges.stream().map(EdgeInput::file),
            Stream.of(folder.resolve(SCHEMA)))
        .flatMap(files -> files)
        .map(file -> folder.resolve(folder.relativize(file).getName(0)))
        .distinct()
        .toList();
  }

  private static StorageException cannotWrite(Path folder, IOException cause) {
    return new StorageException(
        "%s: cannot export here (%s). Check the permissions and the free space."
            .formatted(folder, cause.getMessage()),
        cause);
  }
}
