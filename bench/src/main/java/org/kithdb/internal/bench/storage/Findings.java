package org.kithdb.internal.bench.storage;

import java.util.List;

/** What one measurement adds to the result. */
record Findings(List<Figure> figures, List<Space.Series> spaces) {
  static Findings of(Figure... figures) {
    return new Findings(List.of(figures), List.of());
  }
}
