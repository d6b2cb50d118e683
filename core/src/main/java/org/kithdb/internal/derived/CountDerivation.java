package org.kithdb.internal.derived;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kithdb.error.SchemaException;
import org.kithdb.internal.catalog.Catalog;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.catalog.StoredNodes;
import org.kithdb.internal.catalog.StoredProperty;
import org.kithdb.internal.catalog.StoredTable;
import org.kithdb.internal.heap.IntArray;
import org.kithdb.schema.DerivedCount;

/** Keeps a {@link DerivedCount}: each match adds its weight to one row. */
final class CountDerivation extends PropertyDerivation {
  private record Term(CompiledPattern pattern, int slot, int weight) {
    StoredTable table() {
      return pattern.tables.get(slot);
    }

    /** The tables of the nodes that it counts, which are all but the one that holds the count. */
    Stream<StoredNodes> counted() {
      return IntStream.range(0, pattern.tables.size())
          .filter(other -> other != slot)
          .mapToObj(pattern.tables::get)
          .filter(StoredNodes.class::isInstance)
          .map(StoredNodes.class::cast);
    }
  }

  private final List<Term> terms;
  private final List<CountedLabel> labels;
  private volatile boolean overflowed;

  static CountDerivation declare(Catalog catalog, SchemaView schema, DerivedCount declared) {
    List<Term> terms =
        declared.terms().stream().map(term -> compile(declared.property(), term, schema)).toList();
    if (terms.stream().map(Term::table).distinct().count() != 1) {
      throw new SchemaException(
          "The terms of %s must all count on the same table.".formatted(declared.property()));
    }
    return new CountDerivation(catalog, declared, terms);
  }

  private static Term compile(String name, DerivedCount.Term term, SchemaView schema) {
    var pattern = new CompiledPattern(name, term.pattern(), schema);
    return new Term(pattern, pattern.slot(term.variable()), term.weight());
  }

  private CountDerivation(Catalog catalog, DerivedCount declared, List<Term> terms) {
    super(catalog, terms.getFirst().table(), declared.property(), declared);
    this.terms = terms;
    labels =
        terms.stream()
            .flatMap(Term::counted)
            .distinct()
            .map(table -> new CountedLabel(table, property))
            .toList();
    labels.forEach(label -> follow(label.table(), label));
    for (Term term : terms) {
      PatternWatcher.install(
          this,
          term.pattern(),
          (match, sign, later) -> later.add(property, match[term.slot()], sign * term.weight()));
    }
  }

  @Override
  void compute(IntArray counts, long version) {
    for (Term term : terms) {
      new Matcher(term.pattern(), version, match -> add(counts, match[term.slot()], term.weight()))
          .findAll();
    }
  }

  private void add(IntArray counts, int row, int weight) {
    long sum = (long) counts.get(row) + weight;
    counts.set(row, (int) sum);
    if (sum != (int) sum) {
      overflowed = true;
    }
  }

  @Override
  public void admit() {
    if (overflowed) {
      throw overflow(property);
    }
    var schema = new SchemaView(catalog, () -> Long.MAX_VALUE);
    labels.forEach(label -> label.requireExact(schema));
  }

  @Override
  public Set<StoredProperty> inputs() {
    return terms.stream()
        .flatMap(term -> term.pattern().properties().stream())
        .collect(Collectors.toSet());
  }
}
