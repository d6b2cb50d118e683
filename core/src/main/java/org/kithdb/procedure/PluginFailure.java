package org.kithdb.procedure;

import java.util.Arrays;
import java.util.ServiceConfigurationError;
import org.kithdb.error.KithException;

/** Says in one line what a plugin threw, and where. */
final class PluginFailure {
  /** The name by which a stack trace tells a plugin's frames from Kith's. */
  static final String LOADER_NAME = "kith-plugins";

  private PluginFailure() {}

  static KithException of(String what, Throwable thrown) {
    Throwable failure = unwrap(thrown);
    String why =
        switch (failure) {
          case NoClassDefFoundError missing
              when missing.getCause() instanceof ClassNotFoundException absent ->
              "it needs the class %s. Put the jar that has it in the plugins' folder."
                  .formatted(absent.getMessage());
          case IncompatibleClassChangeError _ ->
              failure
                  + ". Build it against the versions of Kith and the libraries that it runs with.";
          case ServiceConfigurationError _ ->
              failure.getMessage() + ". Check the jar's file in META-INF/services.";
          default -> failure + place(failure);
        };
    return new KithException(what + ": " + why, thrown);
  }

  private static Throwable unwrap(Throwable thrown) {
    boolean isWrapper =
        thrown instanceof ServiceConfigurationError
            || thrown instanceof ExceptionInInitializerError;
    Throwable cause = thrown.getCause();
    return isWrapper && cause != null ? unwrap(cause) : thrown;
  }

  private static String place(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .filter(frame -> LOADER_NAME.equals(frame.getClassLoaderName()))
        .filter(frame -> frame.getLineNumber() > 0)
        .findFirst()
        .map(frame -> " (%s:%s)".formatted(frame.getFileName(), frame.getLineNumber()))
        .orElse("");
  }
}
