package org.kithdb.internal.snb.data.generator;

import static org.kithdb.internal.snb.data.generator.Census.FORTNIGHT;
import static org.kithdb.internal.snb.data.generator.Census.FORTNIGHTS;
import static org.kithdb.internal.snb.data.generator.Timeline.DAY;
import static org.kithdb.internal.snb.data.generator.Timeline.FIRST_BATCH;
import static org.kithdb.internal.snb.data.generator.Timeline.START;
import static org.kithdb.internal.snb.data.generator.Timeline.date;
import static org.kithdb.internal.snb.data.generator.World.className;
import static org.kithdb.internal.snb.data.generator.World.companyName;
import static org.kithdb.internal.snb.data.generator.World.countryName;
import static org.kithdb.internal.snb.data.generator.World.tagName;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kithdb.internal.snb.data.generator.Dice.Purpose;

/**
 * Chooses the parameters of the BI workload's 28 variants. The network has no flash mobs, so where
 * the specification asks for one, the busiest time or tag stands in.
 */
final class BiParameters {
  private static final int ROWS = 30;
  private static final int BIG_COUNTRIES = 2;
  private static final int FORTNIGHTS_IN_BI2 = 15;

  private record Two(int one, int other) {}

  private final World world;
  private final Population population;
  private final Census census;
  private final Acquaintance acquaintance;
  private final Path folder;
  private final Dice dice;

  /** How many messages each tag has. */
  private final int[] uses;

  BiParameters(World world, Population population, Census census, Fates fates, Path folder) {
    this.world = world;
    this.population = population;
    this.census = census;
    this.acquaintance = new Acquaintance(population, fates);
    this.folder = folder;
    this.dice = population.dice(Purpose.PARAMETERS, 0);
    this.uses = Stream.of(census.messages).mapToInt(counts -> IntStream.of(counts).sum()).toArray();
  }

  void write() {
    List<Integer> classes = middle(ranked(range(1, world.classes()), c -> uses(c, t -> uses[t])));
    List<Person> persons = acquaintance.byDegree();
    writeScans(classes);
    writeTags();
    writePostPairs();
    writeCountryPairs();
    writeCityPairs();
    writeDistances(persons, classes);
    writeRecruitment(persons);
  }

  private void writeScans(List<Integer> classes) {
    List<Integer> rows = range(0, ROWS);
    file("1", "datetime:DATETIME", rows, _ -> List.of(Timeline.dateTime(timeInSnapshot())));
    String header = "date:DATE|tagClass:STRING";
    file("2a", header, classes, c -> List.of(date(busiestFirst(c).getFirst()), className(c)));
    file("2b", header, classes, c -> List.of(date(median(busiestFirst(c))), className(c)));
    file("3", "tagClass:STRING|country:STRING", classes, c -> List.of(className(c), bigCountry()));
    file("4", "date:DATE", rows, day -> List.of(date(START + day * DAY)));
    file("9", "startDate:DATE|endDate:DATE", rows, _ -> period(lately(80, 100), 80, 100));
    file(
        "11",
        "country:STRING|startDate:DATE|endDate:DATE",
        rows,
        _ -> concat(List.of(bigCountry()), period(lately(70, 100), 95, 105)));
    file(
        "12",
        "startDate:DATE|lengthThreshold:INT|languages:STRING[]",
        rows,
        row ->
            List.of(
                lately(160, 220),
                70 + dice.below(30),
                Words.LANGUAGES.subList(row % 3, row % 3 + 3)));
    file("13", "country:STRING|endDate:DATE", rows, _ -> List.of(bigCountry(), lately(1, 30)));
  }

  private void writeTags() {
    List<Integer> all = range(0, world.tags());
    int outliers = world.tags() / 200;
    List<Integer> tags = ranked(all, tag -> uses[tag]).subList(outliers, outliers + 5 * ROWS);
    Function<Integer, List<?>> name = tag -> List.of(tagName(tag));
    file(
        "17",
        "tag:STRING|delta:INT",
        tags.subList(0, ROWS),
        tag -> List.of(tagName(tag), 8 + dice.below(9)));
    for (int query = 5; query <= 7; query++) {
      file("" + query, "tag:STRING", tags.subList((query - 3) * ROWS, (query - 2) * ROWS), name);
    }
    String header = "tag:STRING|startDate:DATE|endDate:DATE";
    file("8a", header, tags.subList(ROWS, 2 * ROWS), tag -> tagPeriod(tag, List::getFirst));
    file("8b", header, tags.subList(ROWS, 2 * ROWS), tag -> tagPeriod(tag, BiParameters::median));
    List<Integer> interests = ranked(all, tag -> census.interested[tag]);
    file("18", "tag:STRING", interests.subList(outliers, outliers + ROWS), name);
  }

  private void writePostPairs() {
    List<Census.Pair> pairs =
        ranked(census.pairs, pair -> Math.min(usesAround(pair.one()), usesAround(pair.other())));
    String header = "tagA:STRING|dateA:DATE|tagB:STRING|dateB:DATE|maxKnowsLimit:INT";
    Function<Census.Pair, List<?>> row =
        pair ->
            List.of(
                tagName(pair.one().tags().getFirst()),
                date(pair.one().created()),
                tagName(pair.other().tags().getFirst()),
                date(pair.other().created()),
                3 + dice.below(4));
    file("16a", header, pairs, row);
    file("16b", header, middle(pairs), row);
  }

  private void writeCountryPairs() {
    ToIntFunction<Two> friendships = two -> census.friendships[two.one()][two.other()];
    List<Two> pairs =
        ranked(
            pairsOf(range(0, world.countries()))
                .filter(two -> friendships.applyAsInt(two) > 0)
                .toList(),
            friendships);
    String header = "country1:STRING|country2:STRING";
    Function<Two, List<?>> row = two -> List.of(countryName(two.one()), countryName(two.other()));
    file("14a", header, pairs, row);
    file("14b", header, middle(pairs), row);
  }

  private void writeCityPairs() {
    List<Integer> cities = largestFirst(census.residents);
    List<Integer> small = cities.subList(cities.size() / 3, cities.size());
    String header = "city1Id:ID|city2Id:ID";
    Function<Two, List<?>> row = two -> List.of(two.one(), two.other());
    file("19a", header, pairsOf(small).filter(this::shareCountry).limit(ROWS).toList(), row);
    file("19b", header, pairsOf(cities).filter(c -> !shareCountry(c)).limit(ROWS).toList(), row);
  }

  private void writeDistances(List<Person> byDegree, List<Integer> classes) {
    String header =
        "personId:ID|country:STRING|tagClass:STRING|minPathDistance:INT|maxPathDistance:INT";
    Function<Person, List<?>> row =
        person -> List.of(person.id(), midSizedCountry(), className(dice.oneOf(classes)), 3, 4);
    file("10a", header, middle(byDegree), row);
    file("10b", header, byDegree, row);

    List<List<Person>> found = acquaintance.outwardsFrom(middle(byDegree), 4);
    header = "person1Id:ID|person2Id:ID|startDate:DATE|endDate:DATE";
    file("15a", header, found, way -> concat(ends(way, 4), period(lately(10, 40), 5, 9)));
    file("15b", header, found, way -> concat(ends(way, 2), period(lately(35, 65), 27, 33)));
  }

  /** A person has at most one university, so a path of classmates never leaves it. */
  private void writeRecruitment(List<Person> persons) {
    List<Integer> companies = middle(largestFirst(census.staff));
    List<List<?>> unconnected = new ArrayList<>();
    List<List<?>> twoApart = new ArrayList<>();
    for (Person between : persons.reversed()) {
      if (Math.min(unconnected.size(), twoApart.size()) >= ROWS) {
        break;
      }
      List<Person> classmates = acquaintance.classmatesOf(between);
      if (classmates.isEmpty()) {
        continue;
      }
      Person person = classmates.getFirst();
      int university = population.profile(person).studies().getFirst().organisation();
      companies.stream()
          .skip(dice.below(companies.size() + 1))
          .filter(company -> !census.hasGraduate(university, company))
          .findFirst()
          .ifPresent(company -> unconnected.add(List.of(companyName(company), person.id())));
      employersOf(classmates.getLast())
          .filter(company -> employersOf(person).noneMatch(company::equals))
          .findFirst()
          .ifPresent(company -> twoApart.add(List.of(companyName(company), person.id())));
    }
    file("20a", "company:STRING|person2Id:ID", unconnected, row -> row);
    file("20b", "company:STRING|person2Id:ID", twoApart, row -> row);
  }

  /** Writes a row for each of the first subjects. A tiny network may have few, or none. */
  private <T> void file(String variant, String header, List<T> subjects, Function<T, List<?>> row) {
    try (var out = new TextFile(folder.resolve("bi-" + variant + ".csv"))) {
      out.row(header);
      subjects.stream().limit(ROWS).forEach(subject -> out.row(row.apply(subject).toArray()));
    }
  }

  private int uses(int tagClass, IntUnaryOperator ofTag) {
    return IntStream.range(0, world.tags())
        .filter(tag -> world.classOf(tag) == tagClass)
        .map(ofTag)
        .sum();
  }

  private int usesAround(Message post) {
    return census.messages[post.tags().getFirst()][(int) ((post.created() - START) / FORTNIGHT)];
  }

  private List<Long> busiestFirst(int tagClass) {
    return fortnights(
        FORTNIGHTS - FORTNIGHTS_IN_BI2, f -> uses(tagClass, tag -> census.messages[tag][f]));
  }

  private List<?> tagPeriod(int tag, Function<List<Long>, Long> choice) {
    long start = choice.apply(fortnights(FORTNIGHTS, f -> census.messages[tag][f]));
    return List.of(tagName(tag), date(start), date(start + FORTNIGHT));
  }

  /** When the first fortnights start, the busiest first. */
  private static List<Long> fortnights(int count, ToIntFunction<Integer> messages) {
    return ranked(range(0, count), messages).stream().map(f -> START + f * FORTNIGHT).toList();
  }

  private long timeInSnapshot() {
    return dice.between(START + 180 * DAY, FIRST_BATCH);
  }

  /** A date some days before the first batch. */
  private LocalDate lately(int fewestDays, int mostDays) {
    return date(FIRST_BATCH).minusDays(dice.between(fewestDays, mostDays + 1));
  }

  private List<?> period(LocalDate start, int fewestDays, int mostDays) {
    return List.of(start, start.plusDays(dice.between(fewestDays, mostDays + 1)));
  }

  /** The lower a country's number, the more persons it has. */
  private String bigCountry() {
    return countryName(dice.below(BIG_COUNTRIES));
  }

  private String midSizedCountry() {
    return countryName(BIG_COUNTRIES + world.countries() / 10 + dice.below(world.countries() / 4));
  }

  private boolean shareCountry(Two cities) {
    return world.countryOfCity(cities.one()) == world.countryOfCity(cities.other());
  }

  private Stream<Integer> employersOf(Person person) {
    return population.profile(person).jobs().stream().map(Profile.Stint::organisation);
  }

  private static List<?> ends(List<Person> way, int hops) {
    return List.of(way.getFirst().id(), way.get(Math.min(hops, way.size() - 1)).id());
  }

  /** Every pair, those among the first items first. */
  private static Stream<Two> pairsOf(List<Integer> items) {
    return range(0, items.size()).stream()
        .flatMap(i -> items.subList(0, i).stream().map(earlier -> new Two(earlier, items.get(i))));
  }

  private static List<Integer> largestFirst(Map<Integer, Integer> sizes) {
    return ranked(sizes.keySet(), key -> sizes.getOrDefault(key, 0));
  }

  private static <T> List<T> ranked(Collection<T> items, ToIntFunction<T> size) {
    return items.stream()
        .map(item -> Map.entry(item, size.applyAsInt(item)))
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** A file's worth from the middle of a ranking, which are alike in size. */
  private static <T> List<T> middle(List<T> ranking) {
    return ranking.stream().skip(Math.max(0, ranking.size() - ROWS) / 2).limit(ROWS).toList();
  }

  private static <T> T median(List<T> ranking) {
    return ranking.get(ranking.size() / 2);
  }

  private static List<Integer> range(int from, int until) {
    return IntStream.range(from, until).boxed().toList();
  }

  private static List<?> concat(List<?> first, List<?> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
