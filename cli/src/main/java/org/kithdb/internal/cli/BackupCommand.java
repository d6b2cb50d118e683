package org.kithdb.internal.cli;

import java.nio.file.Path;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.internal.cli.command.ExistingDatabase;
import org.kithdb.internal.cli.command.KithCommand;
import org.kithdb.internal.cli.command.MemoryLimitOption;
import org.kithdb.internal.cli.command.ReadOnlyOption;
import org.kithdb.internal.cli.output.Quantities;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = "Copy a database into a new folder.",
    footer = {"", "Example: kith backup db db-copy"})
final class BackupCommand extends KithCommand {
  @Mixin private ExistingDatabase existing;

  @Parameters(index = "1", paramLabel = "TARGET", description = "An absent or empty folder.")
  private Path target;

  @Mixin private MemoryLimitOption memory;
  @Mixin private ReadOnlyOption readOnly;

  @Override
  protected void run() {
    try (Database database = existing.open(memory.applyTo(readOnly.options()))) {
      database.backup(target);
      long commit = database.read(ReadTx::commitNumber);
      out()
          .printf(
              "Copied %s into %s, as of commit %s.%n",
              existing.folder(), target, Quantities.count(commit));
    }
  }
}
