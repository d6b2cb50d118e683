package org.kithdb.internal.bench.cli;

import java.util.List;
import org.kithdb.internal.bench.cli.command.ApplyCommand;
import org.kithdb.internal.bench.cli.command.BenchCommand;
import org.kithdb.internal.bench.cli.command.DemoCommand;
import org.kithdb.internal.bench.cli.command.DownloadCommand;
import org.kithdb.internal.bench.cli.command.GenerateCommand;
import org.kithdb.internal.bench.cli.command.LoadCommand;
import org.kithdb.internal.bench.cli.command.ValidateCommand;
import org.kithdb.internal.bench.cli.driver.DriverCommand;
import org.kithdb.internal.cli.command.CommandGroup;

/** The commands that make, load and measure SNB's data. */
public final class SnbCommands implements CommandGroup {
  @Override
  public String heading() {
    return "Commands for the LDBC Social Network Benchmark (SNB):";
  }

  @Override
  public List<Class<?>> commands() {
    return List.of(
        DemoCommand.class,
        GenerateCommand.class,
        DownloadCommand.class,
        LoadCommand.class,
        ApplyCommand.class,
        ValidateCommand.class,
        BenchCommand.class,
        DriverCommand.class);
  }
}
