package org.kithdb.internal.driver;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.kithdb.Database;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.internal.bench.Target;
import org.kithdb.internal.snb.interactive.Language;

/** An open copy of a closed database, for one run to change. Closing removes it. */
final class FreshCopy implements AutoCloseable {
  private final File folder;
  private final Database database;

  FreshCopy(Path original, Path copy) throws IOException {
    folder = copy.toFile();
    FileUtils.copyDirectory(original.toFile(), folder);
    // Otherwise the system would write the copy out during the run, and slow its commits.
    for (File file : FileUtils.listFiles(folder, null, true)) {
      try (var channel = FileChannel.open(file.toPath(), WRITE)) {
        channel.force(true);
      }
    }
    database =
        Database.open(copy, Options.defaults().withPreload(true).withDurability(Durability.SYNCED));
  }

  Target target(Language language) {
    return Target.inProcess(database, language);
  }

  @Override
  public void close() throws IOException {
    database.close();
    FileUtils.deleteDirectory(folder);
  }
}
