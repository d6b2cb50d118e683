package org.kithdb.internal.cli.copy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.Options;
import org.kithdb.error.KithException;
import org.kithdb.error.LimitException;
import org.kithdb.internal.cli.bolt.BoltServer;
import org.kithdb.internal.cli.bolt.DriverFailures;
import org.kithdb.internal.loader.EmptyFolder;
import org.kithdb.loader.Import;
import org.kithdb.loader.Progress;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * Copies a server's graph into a new database, in stages: it spools the rows to files, loads those
 * in bulk, verifies the counts, and creates the indexes and constraints. All that happens in a
 * scratch folder, and the target is a backup of the result, so it exists only when it is whole.
 *
 * @param server the source
 * @param databaseName the source's database, or null for its default one
 * @param options how to hold the copy while it is made
 * @param progress hears of each stage
 */
public record GraphCopy(
    BoltServer server, @Nullable String databaseName, Options options, Progress progress) {
  private static final int ROWS_PER_FETCH = 10_000;
  private static final String STOP_WRITERS = "Stop the source's writers, and copy it again.";

  /** What was read from the source. Its rows are in the files that {@code schema} lists. */
  private record Dump(Path schema, Counts counts, List<SchemaRule> rules) {}

  /** Makes the copy in a folder that is absent or empty, or fails and leaves that as it was. */
  public CopyReport into(Path folder) throws IOException {
    requireFree(folder);
    try (var scratch = new ScratchFolder()) {
      Path rows = Files.createDirectory(scratch.path.resolve("rows"));
      Path staged = scratch.path.resolve("database");
      Dump dump = dump(rows);
      load(dump, staged);
      PathUtils.deleteDirectory(rows);
      try (Database copy = Database.open(staged, options)) {
        verify(copy, dump.counts);
        CopyReport report = createRules(copy, dump);
        copy.backup(folder);
        return report;
      }
    }
  }

  /** The backup would refuse these too, but only after all the work. */
  private static void requireFree(Path folder) throws IOException {
    if (Files.exists(folder) && !EmptyFolder.isAt(folder)) {
      throw new KithException(
          folder
              + " is not an empty folder. A copy is a new database, so choose a new or empty one.");
    }
    Path nearest = folder.toAbsolutePath();
    while (!Files.exists(nearest) && nearest.getParent() != null) {
      nearest = nearest.getParent();
    }
    if (!Files.isDirectory(nearest) || !Files.isWritable(nearest)) {
      throw new KithException(
          folder + ": cannot put a database here. Check the path and the permissions.");
    }
  }

  private Dump dump(Path rows) throws IOException {
    SessionConfig.Builder reading =
        SessionConfig.builder()
            .withDefaultAccessMode(AccessMode.READ)
            .withFetchSize(ROWS_PER_FETCH);
    if (databaseName != null) {
      reading.withDatabase(databaseName);
    }
    try (Driver driver = server.connect();
        Session session = driver.session(reading.build());
        Transaction tx = session.beginTransaction();
        var spool = new Spool(rows)) {
      return dump(new Source(tx), spool);
    } catch (Neo4jException failure) {
      throw new KithException(
          DriverFailures.isDisconnection(failure)
              ? "The connection to %s was lost. Nothing was imported.".formatted(server)
              : "Nothing was imported, because %s failed: %s"
                  .formatted(server, failure.getMessage()),
          failure);
    }
  }

  /** A transaction of Neo4j's sees what others commit, so the graph is counted on both sides. */
  private Dump dump(Source source, Spool spool) throws IOException {
    List<SchemaRule> rules = source.rules();
    Counts before = source.counts();
    progress.start("Reading the source", Math.max(1, before.nodes() + before.edges()));
    try {
      source.readInto(spool, progress);
    } finally {
      progress.finish();
    }
    requireNone(before.difference(source.counts(), "at the start", "at the end"));
    return new Dump(spool.writeSchema(), before, rules);
  }

  private void load(Dump dump, Path staged) throws IOException {
    try {
      new Import()
          .schema(dump.schema)
          .memoryLimit(options.memoryLimit())
          .progress(progress)
          .into(staged);
    } catch (KithException failure) {
      throw new KithException(
          "Nothing was imported, because the source's rows do not load. If a node is missing, the source changed while it was read. %s%nThe load said: %s"
              .formatted(STOP_WRITERS, failure.getMessage()),
          failure);
    }
  }

  static void verify(Database copy, Counts source) {
    Counts copied = Counts.of(statement -> copy.read(tx -> tx.query(statement)).rows().stream());
    requireNone(source.difference(copied, "in the source", "in the copy"));
  }

  private static void requireNone(Optional<String> difference) {
    if (difference.isPresent()) {
      throw new KithException(
          "The source changed while it was read: %s. Nothing was imported. %s"
              .formatted(difference.get(), STOP_WRITERS));
    }
  }

  private static Optional<String> create(SchemaRule rule, Database copy) {
    try {
      return rule.createIn(copy);
    } catch (LimitException tooLarge) {
      throw new KithException(
          "Nothing was imported, because the %s could not be built. %s"
              .formatted(rule, tooLarge.getMessage()),
          tooLarge);
    }
  }

  private CopyReport createRules(Database copy, Dump dump) {
    List<SchemaRule> created = new ArrayList<>();
    List<String> omissions = new ArrayList<>();
    progress.start("Building indexes", Math.max(1, dump.rules.size()));
    try {
      for (SchemaRule rule : dump.rules) {
        create(rule, copy)
            .ifPresentOrElse(
                reason -> omissions.add("The %s was not copied. %s".formatted(rule, reason)),
                () -> created.add(rule));
        progress.advance(1);
      }
    } finally {
      progress.finish();
    }
    int constraints = (int) created.stream().filter(SchemaRule::isConstraint).count();
    return new CopyReport(dump.counts, created.size() - constraints, constraints, omissions);
  }
}
