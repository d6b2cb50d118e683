package org.kithdb.internal.snb.data.generator;

import static org.kithdb.internal.snb.data.generator.Timeline.DAY;
import static org.kithdb.internal.snb.data.generator.Timeline.FIRST_UPDATE;
import static org.kithdb.internal.snb.data.generator.Timeline.midnightBefore;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.kithdb.internal.snb.data.generator.Dice.Purpose;

/**
 * A person for the complex reads to start from. It watches the loaded graph being made, and keeps
 * for each read the parameters of something that it has seen the read must find.
 */
final class StartPerson {
  private static final int SHORTEST_WINDOW_DAYS = 28;

  private final Person person;
  private final World world;
  private final Population population;
  private final Dice dice;
  private final List<Person> friends = new ArrayList<>();
  private final Map<Integer, List<Object>> rows = new HashMap<>();
  private final Map<Integer, Integer> offers = new HashMap<>();
  private final Map<Integer, Message> lastAbroadByFriend = new HashMap<>();
  private final Map<Integer, Long> firstUseByTag = new TreeMap<>();
  private long shortestTour = Long.MAX_VALUE;
  private long firstMessage = Long.MAX_VALUE;
  private long lastJoin = Long.MIN_VALUE;

  StartPerson(Person person, World world, Population population) {
    this.person = person;
    this.world = world;
    this.population = population;
    this.dice = population.dice(Purpose.PARAMETERS, person.index());
  }

  /** The parameters of a complex read, if there are any that give an answer. */
  Optional<List<Object>> row(int query) {
    return Optional.ofNullable(rows.get(query));
  }

  void befriended(Person friend) {
    friends.add(friend);
    Profile profile = population.profile(friend);
    offer(1, profile.firstName());
    for (Profile.Stint job : profile.jobs()) {
      offer(11, World.countryName(world.countryOf(job.organisation())), job.year() + 1);
    }
  }

  void wasLiked() {
    offer(7);
  }

  void wasRepliedTo() {
    offer(8);
  }

  void friendJoined(long time) {
    lastJoin = Math.max(lastJoin, time);
  }

  void friendWrote(Message message) {
    firstMessage = Math.min(firstMessage, message.created());
    if (message.country() != message.author().country()) {
      friendTravelled(message);
    }
    Message parent = message.parent();
    if (parent == null) {
      message.tags().forEach(tag -> firstUseByTag.merge(tag, message.created(), Math::min));
      if (message.tags().size() > 1) {
        offer(6, World.tagName(message.tags().getFirst()));
      }
    } else if (parent.isPost()) {
      offer(12, World.className(world.classOf(dice.oneOf(parent.tags()))));
    }
  }

  /** Chooses the parameters that depend on the whole graph, once it is made. */
  void finish() {
    if (firstMessage != Long.MAX_VALUE) {
      for (int query : List.of(2, 9)) {
        long date = Math.max(firstMessage, dice.between(FIRST_UPDATE - 365 * DAY, FIRST_UPDATE));
        offer(query, midnightBefore(date) + DAY);
      }
    }
    for (long firstUse : firstUseByTag.values()) {
      long start = midnightBefore(firstUse) - dice.below(SHORTEST_WINDOW_DAYS) * DAY;
      offer(4, start, SHORTEST_WINDOW_DAYS + dice.below(4));
    }
    if (lastJoin != Long.MIN_VALUE) {
      offer(5, midnightBefore(lastJoin - 1) - dice.below(30) * DAY);
    }
    friends.forEach(this::lookBeyond);
  }

  private void friendTravelled(Message message) {
    Message other = lastAbroadByFriend.put(message.author().index(), message);
    if (other == null || other.country() == message.country()) {
      return;
    }
    long start = midnightBefore(Math.min(other.created(), message.created()));
    long days = (Math.max(other.created(), message.created()) - start) / DAY + 1;
    if (days < shortestTour) {
      shortestTour = days;
      rows.put(
          3,
          List.of(
              person.id(),
              start,
              Math.max(SHORTEST_WINDOW_DAYS, days),
              World.countryName(other.country()),
              World.countryName(message.country())));
    }
  }

  /** Takes a step or two past a friend, to someone who is connected but no friend. */
  private void lookBeyond(Person friend) {
    Person near = stepFrom(friend);
    if (!near.equals(person) && !friends.contains(near)) {
      LocalDate birthday = population.profile(near).birthday();
      offer(10, birthday.minusMonths(birthday.getDayOfMonth() < 21 ? 1 : 0).getMonthValue());
    }
    for (int query : List.of(13, 14)) {
      Person far = stepFrom(stepFrom(near));
      if (!far.equals(person)) {
        offer(query, far.id());
      }
    }
  }

  private Person stepFrom(Person from) {
    List<Tie> ties =
        population.friendsMadeBy(from).stream().filter(t -> Timeline.isLoaded(t.since())).toList();
    return ties.isEmpty() ? from : dice.oneOf(ties).person();
  }

  /** Keeps one of all the parameters offered for a read, each with the same chance. */
  private void offer(int query, Object... parameters) {
    if (dice.below(offers.merge(query, 1, Integer::sum)) == 0) {
      List<Object> row = new ArrayList<>(List.of(person.id()));
      row.addAll(List.of(parameters));
      rows.put(query, row);
    }
  }
}
