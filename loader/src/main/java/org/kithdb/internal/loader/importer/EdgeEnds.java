package org.kithdb.internal.loader.importer;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The columns of an edge's source and target.
 *
 * @param areNamed whether an option or the header says so; otherwise they are the first two
 * @param rivals two columns that may be the ends instead, or none
 */
record EdgeEnds(List<Integer> columns, boolean areNamed, List<Integer> rivals) {
  private record Words(String source, String target) {}

  private static final List<Words> PLAIN_WORDS =
      List.of(new Words("source", "target"), new Words("src", "dst"), new Words("from", "to"));
  private static final List<Words> OTHER_WORDS =
      List.of(
          new Words("source", "destination"),
          new Words("source", "dest"),
          new Words("src", "dest"),
          new Words("src", "tgt"),
          new Words("origin", "destination"),
          new Words("origin", "dest"),
          new Words("start", "end"));

  static EdgeEnds named(List<Integer> columns) {
    return new EdgeEnds(columns, true, List.of());
  }

  /** Finds the ends in a header that marks none. */
  static EdgeEnds in(HeaderLayout layout, List<Integer> firstTwo) {
    List<Integer> plain = layout.plainColumns().boxed().toList();
    Map<String, Integer> columns = new LinkedHashMap<>();
    plain.stream()
        .filter(column -> column < layout.part.leadingColumns)
        .forEach(column -> columns.putIfAbsent(ColumnNames.words(name(layout, column)), column));
    List<List<Integer>> usual = pairs(columns, PLAIN_WORDS, EdgeEnds::alone).toList();
    // In from,to,source,target either pair may be the ends, and the nodes will tell.
    if (!layout.part.isJson() && usual.indexOf(firstTwo) > 0) {
      return new EdgeEnds(firstTwo, false, usual.getFirst());
    }
    // The members of a JSON object have no order that anyone keeps.
    if (!usual.isEmpty() && (layout.part.isJson() || !mayBeDates(layout, usual.getFirst()))) {
      return named(usual.getFirst());
    }
    List<List<Integer>> pairs = new ArrayList<>(usual);
    pairs(columns, OTHER_WORDS, EdgeEnds::alone).forEach(pairs::add);
    pairs(columns, PLAIN_WORDS, EdgeEnds::affixed).forEach(pairs::add);
    pairs(columns, OTHER_WORDS, EdgeEnds::affixed).forEach(pairs::add);

    boolean startsWithId =
        ColumnNames.suggestsEdgeId(name(layout, firstTwo.getFirst()), layout.part.input.name());
    boolean startsWithAttribute =
        firstTwo.stream().anyMatch(i -> ColumnNames.suggestsEdgeAttribute(name(layout, i)));
    // Names further right may mislead: in person,company,from,to the last two are dates.
    Optional<List<Integer>> named =
        Stream.concat(
                pairs.stream().filter(firstTwo::containsAll),
                pairs.stream()
                    .filter(
                        pair ->
                            startsWithAttribute
                                || pair.contains(firstTwo.getFirst())
                                || (startsWithId && pair.contains(firstTwo.getLast()))))
            .findFirst();
    if (named.isPresent()) {
      return named(named.get());
    }
    if (!pairs.isEmpty()) {
      return new EdgeEnds(firstTwo, false, pairs.getFirst());
    }
    return new EdgeEnds(
        firstTwo, false, startsWithId && plain.size() > 2 ? plain.subList(1, 3) : List.of());
  }

  private static boolean mayBeDates(HeaderLayout layout, List<Integer> pair) {
    return name(layout, pair.getFirst()).equalsIgnoreCase("from");
  }

  private static Stream<List<Integer>> pairs(
      Map<String, Integer> columns,
      List<Words> words,
      BiFunction<String, Words, Optional<String>> targetOf) {
    return words.stream()
        .flatMap(
            pair ->
                columns.entrySet().stream()
                    .flatMap(
                        source ->
                            targetOf
                                .apply(source.getKey(), pair)
                                .map(columns::get)
                                .map(target -> List.of(source.getValue(), target))
                                .stream()));
  }

  private static Optional<String> alone(String name, Words words) {
    return name.equals(words.source()) ? Optional.of(words.target()) : Optional.empty();
  }

  /** Gives {@code to city} for {@code from city}, and {@code city to} for {@code city from}. */
  private static Optional<String> affixed(String name, Words words) {
    int length = words.source().length();
    if (name.startsWith(words.source() + " ")) {
      return Optional.of(words.target() + name.substring(length));
    }
    return name.endsWith(" " + words.source())
        ? Optional.of(name.substring(0, name.length() - length) + words.target())
        : Optional.empty();
  }

  private static String name(HeaderLayout layout, int column) {
    return layout.headings.get(column).name();
  }
}
