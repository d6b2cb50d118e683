package org.kithdb.internal.bench.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.kithdb.internal.bench.model.Graph.Message;
import org.kithdb.internal.bench.model.Graph.Named;
import org.kithdb.internal.snb.interactive.Ic1;
import org.kithdb.internal.snb.interactive.Ic10;
import org.kithdb.internal.snb.interactive.Ic11;
import org.kithdb.internal.snb.interactive.Ic12;
import org.kithdb.internal.snb.interactive.Ic13;
import org.kithdb.internal.snb.interactive.Ic14;
import org.kithdb.internal.snb.interactive.Ic2;
import org.kithdb.internal.snb.interactive.Ic3;
import org.kithdb.internal.snb.interactive.Ic4;
import org.kithdb.internal.snb.interactive.Ic5;
import org.kithdb.internal.snb.interactive.Ic6;
import org.kithdb.internal.snb.interactive.Ic7;
import org.kithdb.internal.snb.interactive.Ic8;
import org.kithdb.internal.snb.interactive.Ic9;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Is7;
import org.kithdb.internal.snb.interactive.Operation;

/**
 * Parameters drawn from the graph as it is now. Values come from near the start person, so that
 * answers have rows, and dates lie on or beside real ones, so that boundaries are tried.
 */
final class RandomParameters {
  private static final int RECENT = 50;

  private final Graph g;
  private final Random random;

  RandomParameters(Graph graph, long seed) {
    this.g = graph;
    this.random = new Random(seed);
  }

  Record next(Operation read) {
    List<Message> messages = List.copyOf(g.messages.values());
    List<Long> persons = List.copyOf(g.persons.keySet());
    long person = random.nextBoolean() ? oftenRecent(persons) : oftenRecent(messages).author();
    List<Message> nearby = g.messagesBy(g.around(person, 0, 1));
    Message near = any(nearby.isEmpty() ? messages : nearby);
    Ins1.Parameters other = g.persons.get(oftenRecent(persons));
    long message = oftenRecent(messages).id();
    int days = 1 + random.nextInt(random.nextBoolean() ? 60 : 1200);
    long start =
        beside(near.date() - (random.nextBoolean() ? 0 : Duration.ofDays(days).toMillis()));
    return switch (read) {
      case IC1 -> new Ic1.Parameters(person, other.personFirstName());
      case IC2 -> new Ic2.Parameters(person, beside(near.date()));
      case IC3 -> {
        List<String> visited = countriesVisited(near.author());
        yield new Ic3.Parameters(person, start, days, visited.get(0), visited.get(1));
      }
      case IC4 -> new Ic4.Parameters(person, start, days);
      case IC5 -> new Ic5.Parameters(person, beside(oftenRecent(g.memberships).joinDate()));
      case IC6 -> new Ic6.Parameters(person, tag(g.root(near)).name());
      case IC7 -> new Ic7.Parameters(person);
      case IC8 -> new Ic8.Parameters(person);
      case IC9 -> new Ic9.Parameters(person, beside(near.date()));
      case IC10 -> new Ic10.Parameters(person, 1 + random.nextInt(12));
      case IC11 -> {
        Ins1.Organization job =
            any(g.persons.values().stream().flatMap(p -> p.workAt().stream()).toList());
        String country = g.placeName(g.organisations.get(job.organizationId()).parent());
        yield new Ic11.Parameters(person, country, job.year() + random.nextInt(3));
      }
      case IC12 -> new Ic12.Parameters(person, classAbove(tag(g.root(near))).name());
      case IC13 -> new Ic13.Parameters(person, other.personId());
      case IC14 -> new Ic14.Parameters(person, other.personId());
      case IS1 -> new Is1.Parameters(person);
      case IS2 -> new Is2.Parameters(person);
      case IS3 -> new Is3.Parameters(person);
      case IS4 -> new Is4.Parameters(message);
      case IS5 -> new Is5.Parameters(message);
      case IS6 -> new Is6.Parameters(message);
      case IS7 -> new Is7.Parameters(message);
      default -> throw new IllegalArgumentException(read + " is not a read");
    };
  }

  /** At least two different places, beginning with those that the person has written from. */
  private List<String> countriesVisited(long person) {
    List<Long> places =
        new ArrayList<>(
            g.messagesBy(Set.of(person)).stream().map(Message::country).distinct().toList());
    Collections.shuffle(places, random);
    places.addAll(g.places.keySet());
    return places.stream().map(g::placeName).distinct().limit(2).toList();
  }

  private Named tag(Message post) {
    return g.tags.get(any(post.tags().isEmpty() ? List.copyOf(g.tags.keySet()) : post.tags()));
  }

  private Named classAbove(Named tagOrClass) {
    Named above = g.tagClasses.get(tagOrClass.parent());
    return above.parent() == Graph.NONE || random.nextBoolean() ? above : classAbove(above);
  }

  private long beside(long date) {
    return date + random.nextInt(3) - 1;
  }

  /** Half of the time, one that was inserted lately. */
  private <T> T oftenRecent(List<T> all) {
    return any(
        random.nextBoolean() ? all : all.subList(Math.max(0, all.size() - RECENT), all.size()));
  }

  private <T> T any(List<T> all) {
    return all.get(random.nextInt(all.size()));
  }
}
