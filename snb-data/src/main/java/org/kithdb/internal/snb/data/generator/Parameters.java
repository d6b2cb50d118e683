package org.kithdb.internal.snb.data.generator;

import static org.kithdb.internal.snb.data.generator.Timeline.isLoaded;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds substitution parameters, by showing the loaded graph to a sample of start persons. */
final class Parameters implements Events {
  private static final int SAMPLE = 100;

  private static final List<String> HEADERS =
      List.of(
          "personId|firstName",
          "personId|maxDate",
          "personId|startDate|durationDays|countryXName|countryYName",
          "personId|startDate|durationDays",
          "personId|minDate",
          "personId|tagName",
          "personId",
          "personId",
          "personId|maxDate",
          "personId|month",
          "personId|countryName|workFromYear",
          "personId|tagClassName",
          "person1Id|person2Id",
          "person1Id|person2Id");

  private final Map<Integer, StartPerson> starts = new LinkedHashMap<>();
  private final Map<Integer, List<StartPerson>> startsByFriend = new HashMap<>();

  Parameters(World world, Population population) {
    int sample = Math.min(SAMPLE, population.size());
    for (long i = 0; i < sample; i++) {
      int index = (int) (i * population.size() / sample);
      int until = (int) ((i + 1) * population.size() / sample);
      while (index < until - 1 && !isLoaded(population.person(index).created())) {
        index++;
      }
      starts.put(index, new StartPerson(population.person(index), world, population));
    }
  }

  @Override
  public void friendship(Person person, Tie friend) {
    if (isLoaded(friend.since())) {
      befriend(person, friend.person());
      befriend(friend.person(), person);
    }
  }

  @Override
  public void forum(Forum forum) {}

  @Override
  public void membership(Forum forum, Tie member) {
    if (isLoaded(member.since())) {
      friendsOf(member.person()).forEach(start -> start.friendJoined(member.since()));
    }
  }

  @Override
  public void message(Message message) {
    if (isLoaded(message.created())) {
      friendsOf(message.author()).forEach(start -> start.friendWrote(message));
      Message parent = message.parent();
      StartPerson start = parent == null ? null : starts.get(parent.author().index());
      if (start != null) {
        start.wasRepliedTo();
      }
    }
  }

  @Override
  public void like(Person person, Message message, long time) {
    StartPerson start = starts.get(message.author().index());
    if (start != null && isLoaded(time)) {
      start.wasLiked();
    }
  }

  void write(Path folder) {
    starts.values().forEach(StartPerson::finish);
    for (int query = 1; query <= HEADERS.size(); query++) {
      try (var out = new TextFile(folder.resolve("interactive_" + query + "_param.txt"))) {
        out.row(HEADERS.get(query - 1));
        for (StartPerson start : starts.values()) {
          start.row(query).ifPresent(row -> out.row(row.toArray()));
        }
      }
    }
  }

  private void befriend(Person person, Person friend) {
    StartPerson start = starts.get(person.index());
    if (start != null) {
      start.befriended(friend);
      startsByFriend.computeIfAbsent(friend.index(), _ -> new ArrayList<>()).add(start);
    }
  }

  private List<StartPerson> friendsOf(Person person) {
    return startsByFriend.getOrDefault(person.index(), List.of());
  }
}
