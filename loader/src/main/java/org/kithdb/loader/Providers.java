package org.kithdb.loader;

import java.util.ServiceLoader;

/** Holds the one {@link LoaderProvider}. */
final class Providers {
  static final LoaderProvider LOADER =
      ServiceLoader.load(LoaderProvider.class, Providers.class.getClassLoader())
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      "Kith's loader is missing. Keep META-INF/services when you merge its jars."));

  private Providers() {}
}
