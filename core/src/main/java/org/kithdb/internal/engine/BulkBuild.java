package org.kithdb.internal.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.StoredRelation;
import org.kithdb.internal.derived.Derivation;
import org.kithdb.internal.index.Rules;

/** Builds a bulk load's lists and then its derived data, on all cores. */
final class BulkBuild {
  /** Each task holds a whole set of entries on the Java heap. */
  private static final int MOST_THREADS = 8;

  private BulkBuild() {}

  static void run(Catalog catalog) {
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      List<CompletableFuture<Void>> lists = new ArrayList<>();
      for (StoredRelation relation : catalog.elements(StoredRelation.class, Long.MAX_VALUE)) {
        relation.listBuilders().forEach(task -> lists.add(CompletableFuture.runAsync(task, pool)));
      }
      allOf(lists).join();
      var builds = new LinkedHashMap<Derivation, CompletableFuture<Void>>();
      for (Derivation derivation : catalog.elements(Derivation.class, Long.MAX_VALUE)) {
        List<CompletableFuture<Void>> inputs = new ArrayList<>();
        builds.forEach(
            (earlier, build) -> {
              if (derivation.inputs().stream().anyMatch(earlier::computes)) {
                inputs.add(build);
              }
            });
        builds.put(derivation, allOf(inputs).thenRunAsync(derivation::build, pool));
      }
      allOf(List.copyOf(builds.values())).join();
      builds.keySet().forEach(Derivation::admit);
      Rules.build(catalog);
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static CompletableFuture<Void> allOf(List<CompletableFuture<Void>> tasks) {
    return CompletableFuture.allOf(tasks.toArray(CompletableFuture<?>[]::new));
  }
}
