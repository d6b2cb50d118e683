package org.kithdb.internal.snb.data;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.InputFiles;

/**
 * Where the parts of an SNB data set are. Only the graph must exist. Any file may be compressed, so
 * open it with {@link InputFiles}.
 *
 * <p>LDBC's downloads unpack side by side under names such as {@code substitution_parameters-sf1};
 * those of another scale factor than the graph's are ignored.
 */
public final class DataSet {
  /** The file, in the graph's folder, that marks the output of Kith's generator. */
  public static final String GENERATED_MARKER = "generator.properties";

  private static final Pattern SCALE_FACTOR = Pattern.compile("-sf(\\d+(?:\\.\\d+)?)");
  private static final String SNAPSHOT = "initial_snapshot";
  private static final String STREAM = "updateStream_\\d+_\\d+_";

  private final Path root;
  private final Path graph;

  private DataSet(Path root, Path graph) {
    this.root = root;
    this.graph = graph;
  }

  /** Finds the data set whose graph is the folder {@code data}, or a folder directly inside it. */
  public static DataSet locate(Path data) {
    if (!Files.isDirectory(data)) {
      throw new KithException(
          "%s: %s. Give the folder of an unpacked SNB data set, or make one with \"kith generate\"."
              .formatted(data, Files.exists(data) ? "not a folder" : "no such folder"));
    }
    Optional<DataSet> bi = locateBi(data);
    if (bi.isPresent()) {
      return bi.get();
    }
    if (isGraph(data)) {
      Path graph = data.toAbsolutePath().normalize();
      Path parent = graph.getParent();
      boolean hasSiblings = Folder.name(graph).startsWith("social_network");
      return new DataSet(hasSiblings && parent != null ? parent : graph, graph);
    }
    List<Path> graphs = Folder.entries(data).stream().filter(DataSet::isGraph).toList();
    if (graphs.isEmpty()) {
      throw new KithException(
          data
              + ": no SNB data here. Give the folder that holds \"static\" and \"dynamic\", or the"
              + " one above it; unpack any archives first.");
    }
    if (graphs.size() > 1) {
      throw new KithException(
          "%s: there are several graphs here: %s. Give the folder of one."
              .formatted(data, names(graphs)));
    }
    return new DataSet(data, graphs.getFirst());
  }

  /** Whether this is the BI workload's data, in a layout of the Spark Datagen. */
  public boolean isBi() {
    return Folder.name(graph).equals(SNAPSHOT);
  }

  /** The folder that holds a BI data set's {@code inserts} or {@code deletes}, by that name. */
  public Path changes(String kind) {
    return graph.resolveSibling(kind).resolve("dynamic");
  }

  /** The folder that holds {@code static} and {@code dynamic}. */
  public Path graph() {
    return graph;
  }

  /** The folder of the substitution parameters. */
  public Optional<Path> parameters() {
    if (isBi()) {
      return Optional.of(root.resolve("parameters")).filter(Files::isDirectory);
    }
    return atMostOne(
        "parameter folders",
        siblingFolders().filter(f -> Folder.name(f).startsWith("substitution_parameters")));
  }

  /** The update streams that add persons, in the order of their numbers. */
  public List<Path> personStreams() {
    return streams("person");
  }

  /** The update streams that add everything else, in the order of their numbers. */
  public List<Path> forumStreams() {
    return streams("forum");
  }

  /** The {@code updateStream.properties} beside the streams. */
  public Optional<Path> streamProperties() {
    return InputFiles.find(streamFolder().resolve("updateStream.properties"));
  }

  /** The operations and answers to validate against. */
  public Optional<Path> validationFile() {
    return atMostOne(
        "validation files",
        Stream.concat(
                Stream.of(root),
                siblingFolders().filter(f -> Folder.name(f).startsWith("validation_params")))
            .flatMap(f -> Folder.files(f, "validation_params(-sf[\\d.]+)?\\.csv").stream())
            .filter(this::fitsGraph));
  }

  /** Where a BI data set's reference answers are, if it has any. A download's are LDBC's. */
  public Path expected() {
    Path states = root.resolve("expected");
    Path downloaded = root.resolve("validation");
    return Files.exists(states) || !Files.exists(downloaded) ? states : downloaded;
  }

  /** Whether Kith's generator made the data, so that it is not LDBC's. */
  public boolean isGenerated() {
    return Files.exists(graph.resolve(GENERATED_MARKER))
        || (isBi() && Files.exists(graph.resolveSibling(GENERATED_MARKER)));
  }

  private static Optional<DataSet> locateBi(Path data) {
    Path absolute = data.toAbsolutePath().normalize();
    if (Folder.name(absolute).equals(SNAPSHOT) && isGraph(data)) {
      return Optional.of(new DataSet(absolute.resolve("..").normalize(), absolute));
    }
    List<Path> layouts = new ArrayList<>(List.of(data));
    for (String layout : List.of("composite-merged-fk", "composite-projected-fk")) {
      layouts.add(data.resolve("graphs/csv/bi").resolve(layout));
    }
    return layouts.stream()
        .map(layout -> layout.resolve(SNAPSHOT))
        .filter(DataSet::isGraph)
        .findFirst()
        .map(graph -> new DataSet(data, graph));
  }

  private List<Path> streams(String kind) {
    return Folder.files(streamFolder(), STREAM + kind + "\\.csv");
  }

  private Path streamFolder() {
    if (hasStreams(graph)) {
      return graph;
    }
    Stream<Path> downloads = siblingFolders().filter(f -> !isGraph(f) && Files.isReadable(f));
    return atMostOne(
            "folders of update streams",
            Stream.concat(Stream.of(root), downloads).filter(DataSet::hasStreams))
        .orElse(graph);
  }

  private Stream<Path> siblingFolders() {
    return Folder.entries(root).stream().filter(Files::isDirectory).filter(this::fitsGraph);
  }

  /** Whether a name leaves open, or agrees with, the graph's scale factor. */
  private boolean fitsGraph(Path path) {
    List<String> ours = scaleFactors(graph);
    List<String> theirs = scaleFactors(path);
    return ours.isEmpty() || theirs.size() != 1 || ours.equals(theirs);
  }

  private Optional<Path> atMostOne(String what, Stream<Path> candidates) {
    List<Path> found = candidates.toList();
    if (found.size() > 1) {
      throw new KithException(
          "%s: there are several %s for this graph: %s. Move all but one elsewhere."
              .formatted(root, what, names(found)));
    }
    return found.stream().findFirst();
  }

  private static List<String> scaleFactors(Path path) {
    Matcher matcher = SCALE_FACTOR.matcher(Folder.name(path));
    return matcher.results().map(match -> match.group(1)).toList();
  }

  private static boolean isGraph(Path folder) {
    return Files.isDirectory(folder.resolve("static"))
        && Files.isDirectory(folder.resolve("dynamic"));
  }

  private static boolean hasStreams(Path folder) {
    return !Folder.files(folder, STREAM + "(person|forum)\\.csv").isEmpty();
  }

  private static String names(List<Path> paths) {
    return String.join(", ", paths.stream().map(Folder::name).toList());
  }
}
