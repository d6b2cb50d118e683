package org.kithdb.internal.cli.command;

import java.util.List;

/** Commands that another module adds to {@code kith}, through {@link java.util.ServiceLoader}. */
public interface CommandGroup {
  /** The line above these commands in {@code kith --help}. */
  String heading();

  /** Classes with Picocli's {@code Command} annotation, in the order that the help lists them. */
  List<Class<?>> commands();
}
