package org.kithdb.internal.bench.cli.driver;

import picocli.CommandLine.Command;

/** {@code kith driver}, which groups the modes of LDBC's driver. */
@Command(
    name = "driver",
    description = "Run LDBC's official driver on Kith, in this process or on a server.",
    footer = {"", "Example: kith driver validate sf1"},
    subcommands = {
      DriverValidateCommand.class,
      CreateValidationCommand.class,
      DriverRunCommand.class
    })
public final class DriverCommand {}
