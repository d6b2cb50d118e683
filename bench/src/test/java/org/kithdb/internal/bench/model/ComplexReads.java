package org.kithdb.internal.bench.model;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kithdb.internal.bench.model.Graph.Like;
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
import org.kithdb.internal.snb.interactive.Ins5;

/** IC1 to IC14, straight from their definitions: filter everything, sort, and cut. */
final class ComplexReads {
  private static final Comparator<String> BY_CODE_POINT =
      comparing(text -> text.codePoints().toArray(), Arrays::compare);

  static final Comparator<Message> NEWEST_FIRST =
      comparing(Message::date, reverseOrder()).thenComparingLong(Message::id);

  private final Graph g;

  ComplexReads(Graph graph) {
    this.g = graph;
  }

  List<Ic1.Row> ic1(Ic1.Parameters p) {
    Map<Long, Integer> distances = g.distances(p.personId());
    return g.around(p.personId(), 1, 3).stream()
        .map(g.persons::get)
        .filter(f -> f.personFirstName().equals(p.firstName()))
        .map(
            f ->
                new Ic1.Row(
                    f.personId(),
                    f.personLastName(),
                    distances.get(f.personId()),
                    f.birthday(),
                    f.creationDate(),
                    f.gender(),
                    f.browserUsed(),
                    f.locationIp(),
                    f.emails(),
                    f.languages(),
                    g.placeName(f.cityId()),
                    affiliations(f.studyAt()),
                    affiliations(f.workAt())))
        .sorted(
            comparingInt(Ic1.Row::distanceFromPerson)
                .thenComparing(Ic1.Row::friendLastName, BY_CODE_POINT)
                .thenComparingLong(Ic1.Row::friendId))
        .limit(20)
        .toList();
  }

  List<Ic2.Row> ic2(Ic2.Parameters p) {
    return newest(g.messagesBy(g.around(p.personId(), 1, 1)), m -> m.date() <= p.maxDate())
        .map(
            m ->
                new Ic2.Row(
                    m.author(),
                    g.firstName(m.author()),
                    g.lastName(m.author()),
                    m.id(),
                    m.text(),
                    m.date()))
        .toList();
  }

  List<Ic3.Row> ic3(Ic3.Parameters p) {
    List<Ic3.Row> rows = new ArrayList<>();
    for (long f : g.around(p.personId(), 1, 2)) {
      String home = g.placeName(g.places.get(g.persons.get(f).cityId()).parent());
      List<String> countries =
          g.messagesBy(Set.of(f)).stream()
              .filter(window(p.startDate(), p.durationDays()))
              .map(m -> g.placeName(m.country()))
              .toList();
      int x = Collections.frequency(countries, p.countryXName());
      int y = Collections.frequency(countries, p.countryYName());
      if (x > 0 && y > 0 && !home.equals(p.countryXName()) && !home.equals(p.countryYName())) {
        rows.add(new Ic3.Row(f, g.firstName(f), g.lastName(f), x, y, x + y));
      }
    }
    return top(
        20, rows, comparing(Ic3.Row::count, reverseOrder()).thenComparingLong(Ic3.Row::personId));
  }

  List<Ic4.Row> ic4(Ic4.Parameters p) {
    List<Message> posts = g.postsBy(g.around(p.personId(), 1, 1));
    Set<String> old = tagNames(posts, m -> m.date() < p.startDate()).collect(toSet());
    return commonest(
            tagNames(posts, window(p.startDate(), p.durationDays()))
                .filter(tag -> !old.contains(tag)))
        .map(tag -> new Ic4.Row(tag.getKey(), tag.getValue().intValue()))
        .toList();
  }

  List<Ic5.Row> ic5(Ic5.Parameters p) {
    Set<Long> near = g.around(p.personId(), 1, 2);
    Map<Long, List<Ins5.Parameters>> joins =
        g.memberships.stream()
            .filter(join -> near.contains(join.personId()) && join.joinDate() > p.minDate())
            .collect(groupingBy(Ins5.Parameters::forumId));
    Map<Long, List<Message>> posts = g.postsBy(near).stream().collect(groupingBy(Message::forum));
    List<Ic5.Row> byForumId = new ArrayList<>();
    for (long forum : joins.keySet().stream().sorted().toList()) {
      Set<Long> joiners = joins.get(forum).stream().map(Ins5.Parameters::personId).collect(toSet());
      long count =
          posts.getOrDefault(forum, List.of()).stream()
              .filter(m -> joiners.contains(m.author()))
              .count();
      byForumId.add(new Ic5.Row(g.forums.get(forum).forumTitle(), (int) count));
    }
    return top(20, byForumId, comparing(Ic5.Row::postCount, reverseOrder()));
  }

  List<Ic6.Row> ic6(Ic6.Parameters p) {
    List<Message> posts = g.postsBy(g.around(p.personId(), 1, 2));
    return commonest(
            tagNames(posts, m -> g.tagNames(m).contains(p.tagName()))
                .filter(tag -> !tag.equals(p.tagName())))
        .map(tag -> new Ic6.Row(tag.getKey(), tag.getValue().intValue()))
        .toList();
  }

  List<Ic7.Row> ic7(Ic7.Parameters p) {
    Map<Long, List<Like>> byLiker =
        g.likes.stream()
            .filter(like -> g.messages.get(like.message()).author() == p.personId())
            .collect(groupingBy(Like::person));
    List<Ic7.Row> rows = new ArrayList<>();
    byLiker.forEach(
        (liker, likes) -> {
          Like like =
              Collections.min(
                  likes, comparing(Like::date, reverseOrder()).thenComparingLong(Like::message));
          Message m = g.messages.get(like.message());
          int minutes = (int) Duration.ofMillis(like.date() - m.date()).toMinutes();
          boolean isNew = !g.friends(p.personId()).containsKey(liker);
          rows.add(
              new Ic7.Row(
                  liker,
                  g.firstName(liker),
                  g.lastName(liker),
                  like.date(),
                  m.id(),
                  m.text(),
                  minutes,
                  isNew));
        });
    return top(
        20,
        rows,
        comparing(Ic7.Row::likeCreationDate, reverseOrder()).thenComparingLong(Ic7.Row::personId));
  }

  List<Ic8.Row> ic8(Ic8.Parameters p) {
    return newest(g.comments(), c -> g.parent(c).author() == p.personId())
        .map(
            c ->
                new Ic8.Row(
                    c.author(),
                    g.firstName(c.author()),
                    g.lastName(c.author()),
                    c.date(),
                    c.id(),
                    c.text()))
        .toList();
  }

  List<Ic9.Row> ic9(Ic9.Parameters p) {
    return newest(g.messagesBy(g.around(p.personId(), 1, 2)), m -> m.date() < p.maxDate())
        .map(
            m ->
                new Ic9.Row(
                    m.author(),
                    g.firstName(m.author()),
                    g.lastName(m.author()),
                    m.id(),
                    m.text(),
                    m.date()))
        .toList();
  }

  List<Ic10.Row> ic10(Ic10.Parameters p) {
    List<Long> interests = g.persons.get(p.personId()).tagIds();
    List<Ic10.Row> rows = new ArrayList<>();
    for (long id : g.around(p.personId(), 2, 2)) {
      Ins1.Parameters f = g.persons.get(id);
      LocalDate born = LocalDate.ofInstant(Instant.ofEpochMilli(f.birthday()), ZoneOffset.UTC);
      if ((born.getMonthValue() == p.month() && born.getDayOfMonth() >= 21)
          || (born.getMonthValue() == p.month() % 12 + 1 && born.getDayOfMonth() <= 21)) {
        int score =
            g.postsBy(Set.of(id)).stream()
                .mapToInt(m -> Collections.disjoint(m.tags(), interests) ? -1 : 1)
                .sum();
        rows.add(
            new Ic10.Row(
                id, g.firstName(id), g.lastName(id), score, f.gender(), g.placeName(f.cityId())));
      }
    }
    return top(
        10,
        rows,
        comparing(Ic10.Row::commonInterestScore, reverseOrder())
            .thenComparingLong(Ic10.Row::personId));
  }

  List<Ic11.Row> ic11(Ic11.Parameters p) {
    List<Ic11.Row> rows = new ArrayList<>();
    for (long f : g.around(p.personId(), 1, 2)) {
      for (Ic1.Affiliation job : affiliations(g.persons.get(f).workAt())) {
        if (job.placeName().equals(p.countryName()) && job.year() < p.workFromYear()) {
          rows.add(
              new Ic11.Row(f, g.firstName(f), g.lastName(f), job.organizationName(), job.year()));
        }
      }
    }
    return top(
        10,
        rows,
        comparingInt(Ic11.Row::organizationWorkFromYear)
            .thenComparingLong(Ic11.Row::personId)
            .thenComparing(Ic11.Row::organizationName, BY_CODE_POINT.reversed()));
  }

  List<Ic12.Row> ic12(Ic12.Parameters p) {
    List<Ic12.Row> rows = new ArrayList<>();
    for (long f : g.around(p.personId(), 1, 1)) {
      List<List<String>> tagsByReply =
          g.messagesBy(Set.of(f)).stream()
              .filter(m -> !m.isPost() && g.parent(m).isPost())
              .map(reply -> tagsOfClass(g.parent(reply), p.tagClassName()))
              .filter(tags -> !tags.isEmpty())
              .toList();
      if (!tagsByReply.isEmpty()) {
        List<String> names = tagsByReply.stream().flatMap(List::stream).distinct().toList();
        rows.add(new Ic12.Row(f, g.firstName(f), g.lastName(f), names, tagsByReply.size()));
      }
    }
    return top(
        20,
        rows,
        comparing(Ic12.Row::replyCount, reverseOrder()).thenComparingLong(Ic12.Row::personId));
  }

  List<Ic13.Row> ic13(Ic13.Parameters p) {
    return List.of(new Ic13.Row(g.distances(p.person1Id()).getOrDefault(p.person2Id(), -1)));
  }

  List<Ic14.Row> ic14(Ic14.Parameters p) {
    Map<Long, Integer> toEnd = g.distances(p.person2Id());
    if (!toEnd.containsKey(p.person1Id())) {
      return List.of();
    }
    List<Message> comments = g.comments();
    return shortestPaths(p.person1Id(), toEnd)
        .map(path -> new Ic14.Row(path, weight(path, comments)))
        .sorted(comparing(Ic14.Row::pathWeight, reverseOrder()))
        .toList();
  }

  private Stream<List<Long>> shortestPaths(long from, Map<Long, Integer> toEnd) {
    int hops = toEnd.get(from);
    if (hops == 0) {
      return Stream.of(List.of(from));
    }
    return g.friends(from).keySet().stream()
        .filter(friend -> toEnd.get(friend) == hops - 1)
        .flatMap(friend -> shortestPaths(friend, toEnd))
        .map(rest -> Stream.concat(Stream.of(from), rest.stream()).toList());
  }

  private double weight(List<Long> path, List<Message> comments) {
    double weight = 0;
    for (Message comment : comments) {
      int replier = path.indexOf(comment.author());
      int author = replier < 0 ? -1 : path.indexOf(g.parent(comment).author());
      if (author >= 0 && Math.abs(replier - author) == 1) {
        weight += g.parent(comment).isPost() ? 1 : 0.5;
      }
    }
    return weight;
  }

  private List<String> tagsOfClass(Message post, String className) {
    return post.tags().stream()
        .map(g.tags::get)
        .filter(tag -> isA(tag.parent(), className))
        .map(Named::name)
        .toList();
  }

  private boolean isA(long tagClass, String name) {
    Named found = g.tagClasses.get(tagClass);
    return found != null && (found.name().equals(name) || isA(found.parent(), name));
  }

  private List<Ic1.Affiliation> affiliations(List<Ins1.Organization> links) {
    List<Ic1.Affiliation> affiliations = new ArrayList<>();
    for (Ins1.Organization link : links) {
      Named at = g.organisations.get(link.organizationId());
      affiliations.add(new Ic1.Affiliation(at.name(), link.year(), g.placeName(at.parent())));
    }
    return affiliations;
  }

  private Stream<String> tagNames(List<Message> posts, Predicate<Message> wanted) {
    return posts.stream().filter(wanted).flatMap(m -> g.tagNames(m).stream());
  }

  private static Predicate<Message> window(long start, int days) {
    return m -> m.date() >= start && m.date() < start + Duration.ofDays(days).toMillis();
  }

  private static Stream<Message> newest(List<Message> messages, Predicate<Message> wanted) {
    return messages.stream().filter(wanted).sorted(NEWEST_FIRST).limit(20);
  }

  private static Stream<Map.Entry<String, Long>> commonest(Stream<String> names) {
    return names.collect(groupingBy(name -> name, counting())).entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue(reverseOrder())
                .thenComparing(Map.Entry::getKey, BY_CODE_POINT))
        .limit(10);
  }

  /** The sort is stable. */
  private static <R> List<R> top(int limit, List<R> rows, Comparator<R> order) {
    return rows.stream().sorted(order).limit(limit).toList();
  }
}
