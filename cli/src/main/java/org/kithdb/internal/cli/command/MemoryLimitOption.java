package org.kithdb.internal.cli.command;

import org.jspecify.annotations.Nullable;
import org.kithdb.Options;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The option that limits a database's memory. */
public final class MemoryLimitOption {

  @Option(
      names = "--memory-limit",
      scope = ScopeType.INHERIT,
      paramLabel = "SIZE",
      converter = Size.class,
      description = "The most memory for the graph, such as 512M or 2G.")
  private @Nullable Long bytes;

  /** Adds the limit, if one was given. */
  public Options applyTo(Options options) {
    return bytes == null ? options : options.withMemoryLimit(bytes);
  }

  /** Reads the limit. */
  public static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      long bytes = Sizes.bytes(text);
      try {
        return Options.defaults().withMemoryLimit(bytes).memoryLimit();
      } catch (IllegalArgumentException tooSmall) {
        throw new TypeConversionException(tooSmall.getMessage());
      }
    }
  }
}
