package org.kithdb;

import java.util.ServiceLoader;

/** Holds the one {@link DatabaseProvider}. */
final class Providers {
  static final DatabaseProvider ENGINE =
      ServiceLoader.load(DatabaseProvider.class, Providers.class.getClassLoader())
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      "Kith's engine is missing. Keep META-INF/services when you merge its jars."));

  private Providers() {}
}
