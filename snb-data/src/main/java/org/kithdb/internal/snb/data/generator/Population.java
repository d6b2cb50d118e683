package org.kithdb.internal.snb.data.generator;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kithdb.internal.snb.data.generator.Dice.Purpose;

/**
 * The persons and their friendships, each computed from an index whenever it is needed, so that
 * none is kept in memory.
 *
 * <p>Persons stand in a ring, sorted by country. Each makes friends only in the half of the ring
 * ahead, so no pair is made twice. Most friends are near, which makes communities, and sociable
 * persons both make and attract more, which makes hubs.
 */
final class Population {
  private static final int PERSONS_AT_SCALE_1 = 11_000;
  private static final int FEWEST_PERSONS = 40;
  private static final double FRIENDS_MADE = 21;
  private static final double GOLDEN_RATIO = 0.6180339887498949;
  private static final long TRIP = 8 * Timeline.DAY;

  private final World world;
  private final long seed;
  private final int size;
  private final double activity;

  Population(World world, double scale, long seed) {
    this.world = world;
    this.seed = seed;
    this.size = Math.max(FEWEST_PERSONS, (int) Math.round(PERSONS_AT_SCALE_1 * scale));
    this.activity = PERSONS_AT_SCALE_1 * scale / size;
  }

  int size() {
    return size;
  }

  /** 1, or less where a tiny network has more persons than its scale asks for. */
  double activity() {
    return activity;
  }

  Dice dice(Purpose purpose, long subject) {
    return new Dice(seed, purpose, subject);
  }

  Person person(int index) {
    Dice dice = dice(Purpose.PERSON, index);
    // Evenly spread, so that even the smallest network has persons in its update stream.
    double share = (index * GOLDEN_RATIO + dice.fraction() / size) % 1;
    double position = (double) index / size;
    return new Person(
        index,
        Timeline.START + (long) (share * (Timeline.END - Timeline.START)),
        dice.weight(),
        (int) (world.countries() * position * position * Math.sqrt(position)),
        (int) dice.between(0, 1L << 32),
        dice.popularOf(Words.BROWSERS));
  }

  Profile profile(Person person) {
    return Profile.of(person, world, dice(Purpose.PROFILE, person.index()));
  }

  /** The friendships that this person made: about half of those that the person has. */
  List<Tie> friendsMadeBy(Person person) {
    Dice dice = dice(Purpose.FRIENDS, person.index());
    double mean = Math.min(FRIENDS_MADE, size / 12.0);
    List<Tie> friends = new ArrayList<>();
    for (Person friend : peopleAround(person, dice.round(mean * person.weight()), dice)) {
      long both = Math.max(person.created(), friend.created());
      long since = Timeline.after(both, 32 * Timeline.DAY, dice);
      if (since < Timeline.END) {
        friends.add(new Tie(friend, since));
      }
    }
    return friends;
  }

  /** Up to {@code count} different persons, from the half of the ring ahead of this one. */
  List<Person> peopleAround(Person person, int count, Dice dice) {
    int reach = (size - 1) / 2;
    int wanted = Math.min(count, reach * 2 / 3);
    Set<Integer> taken = new HashSet<>();
    List<Person> people = new ArrayList<>();
    while (people.size() < wanted) {
      int distance = 1 + (dice.chance(0.8) ? dice.popular(reach) : dice.below(reach));
      if (!taken.contains(distance)) {
        Person other = person((person.index() + distance) % size);
        if (dice.chance(other.weight() / 4)) {
          taken.add(distance);
          people.add(other);
        }
      }
    }
    return people;
  }

  /** The country that a person is in: home, but for a trip now and then. */
  int whereabouts(Person person, long time) {
    Dice dice = dice(Purpose.TRAVEL, time / TRIP * size + person.index());
    return dice.chance(0.1) ? dice.below(world.countries()) : person.country();
  }
}
