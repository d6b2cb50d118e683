package org.kithdb.internal.snb.data.generator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kithdb.internal.snb.data.generator.Dice.Purpose;

/**
 * Finds persons by their place among the friendships that are in the BI workload's initial snapshot
 * and outlive its batches. The friendships are made again for each pass, so a person costs 12
 * bytes.
 */
final class Acquaintance {
  private static final int CANDIDATES = 100_000;

  private final Population population;
  private final Fates fates;
  private final int[] degrees;

  Acquaintance(Population population, Fates fates) {
    this.population = population;
    this.fates = fates;
    int[] counts = new int[population.size()];
    this.degrees = counts;
    forEachFriendship(
        (one, other) -> {
          counts[one.index()]++;
          counts[other.index()]++;
        });
  }

  /** An even sample of the persons who have friends, those with the fewest first. */
  List<Person> byDegree() {
    int step = Math.ceilDiv(population.size(), CANDIDATES);
    return IntStream.iterate(0, index -> index < population.size(), index -> index + step)
        .filter(index -> degrees[index] > 0)
        .boxed()
        .sorted(Comparator.comparingInt(index -> degrees[index]))
        .map(population::person)
        .toList();
  }

  /** Those of the friends that a person made who went to the same university. */
  List<Person> classmatesOf(Person person) {
    List<Integer> universities = universitiesOf(person);
    return friendsMadeBy(person)
        .filter(friend -> universitiesOf(friend).stream().anyMatch(universities::contains))
        .toList();
  }

  /**
   * Searches outwards from up to 32 persons at once, with a bit for each.
   *
   * @return for each source, a person at a distance of 0, 1 and so on up to {@code hops}, or as far
   *     as there is anyone
   */
  List<List<Person>> outwardsFrom(List<Person> sources, int hops) {
    Dice dice = population.dice(Purpose.DISTANCES, 0);
    int[] reached = new int[population.size()];
    int[] fresh = new int[population.size()];
    List<List<Person>> found = new ArrayList<>();
    for (Person source : sources) {
      reached[source.index()] |= 1 << found.size();
      found.add(new ArrayList<>(List.of(source)));
    }
    for (int hop = 0; hop < hops; hop++) {
      forEachFriendship(
          (one, other) -> {
            fresh[one.index()] |= reached[other.index()] & ~reached[one.index()];
            fresh[other.index()] |= reached[one.index()] & ~reached[other.index()];
          });
      for (int source = 0; source < sources.size(); source++) {
        int bit = 1 << source;
        int first = dice.below(fresh.length);
        IntStream.range(first, first + fresh.length)
            .map(index -> index % fresh.length)
            .filter(index -> (fresh[index] & bit) != 0)
            .mapToObj(population::person)
            .findFirst()
            .ifPresent(found.get(source)::add);
      }
      for (int index = 0; index < fresh.length; index++) {
        reached[index] |= fresh[index];
        fresh[index] = 0;
      }
    }
    return found;
  }

  private List<Integer> universitiesOf(Person person) {
    return population.profile(person).studies().stream().map(Profile.Stint::organisation).toList();
  }

  private Stream<Person> friendsMadeBy(Person person) {
    return population.friendsMadeBy(person).stream()
        .filter(friend -> fates.ofFriendship(person, friend).lasts())
        .map(Tie::person);
  }

  private void forEachFriendship(BiConsumer<Person, Person> action) {
    for (int index = 0; index < population.size(); index++) {
      Person person = population.person(index);
      friendsMadeBy(person).forEach(friend -> action.accept(person, friend));
    }
  }
}
