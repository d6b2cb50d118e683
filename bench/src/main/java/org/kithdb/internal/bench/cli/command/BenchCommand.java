package org.kithdb.internal.bench.cli.command;

import picocli.CommandLine.Command;

/** {@code kith bench}, which groups the benchmarks. */
@Command(
    name = "bench",
    description = "Measure Kith with its own runner.",
    footer = {"", "Example: kith bench reads sf1"},
    subcommands = {
      BiCommand.class,
      InteractiveCommand.class,
      ReadsCommand.class,
      ScalingCommand.class,
      ServerBenchCommand.class,
      StorageCommand.class
    })
public final class BenchCommand {}
