package org.kithdb.internal.bench.model;

import static java.util.Comparator.comparing;
import static java.util.Comparator.reverseOrder;

import java.util.List;
import java.util.Set;
import org.kithdb.internal.bench.model.Graph.Message;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Is1;
import org.kithdb.internal.snb.interactive.Is2;
import org.kithdb.internal.snb.interactive.Is3;
import org.kithdb.internal.snb.interactive.Is4;
import org.kithdb.internal.snb.interactive.Is5;
import org.kithdb.internal.snb.interactive.Is6;
import org.kithdb.internal.snb.interactive.Is7;

/** IS1 to IS7, straight from their definitions, for ids that exist. */
final class ShortReads {
  private final Graph g;

  ShortReads(Graph graph) {
    this.g = graph;
  }

  List<Is1.Row> is1(long person) {
    Ins1.Parameters p = g.persons.get(person);
    return List.of(
        new Is1.Row(
            p.personFirstName(),
            p.personLastName(),
            p.birthday(),
            p.locationIp(),
            p.browserUsed(),
            p.cityId(),
            p.gender(),
            p.creationDate()));
  }

  List<Is2.Row> is2(long person) {
    return g.messagesBy(Set.of(person)).stream()
        .sorted(ComplexReads.NEWEST_FIRST)
        .limit(10)
        .map(
            m -> {
              Message post = g.root(m);
              long by = post.author();
              return new Is2.Row(
                  m.id(), m.text(), m.date(), post.id(), by, g.firstName(by), g.lastName(by));
            })
        .toList();
  }

  List<Is3.Row> is3(long person) {
    return g.friends(person).keySet().stream()
        .map(f -> new Is3.Row(f, g.firstName(f), g.lastName(f), g.friends(person).get(f)))
        .sorted(
            comparing(Is3.Row::friendshipCreationDate, reverseOrder())
                .thenComparingLong(Is3.Row::personId))
        .toList();
  }

  List<Is4.Row> is4(long message) {
    Message m = g.messages.get(message);
    return List.of(new Is4.Row(m.text(), m.date()));
  }

  List<Is5.Row> is5(long message) {
    long author = g.messages.get(message).author();
    return List.of(new Is5.Row(author, g.firstName(author), g.lastName(author)));
  }

  List<Is6.Row> is6(long message) {
    Ins4.Parameters forum = g.forums.get(g.root(g.messages.get(message)).forum());
    long by = forum.moderatorPersonId();
    return List.of(
        new Is6.Row(forum.forumId(), forum.forumTitle(), by, g.firstName(by), g.lastName(by)));
  }

  List<Is7.Row> is7(long message) {
    Set<Long> friends = g.friends(g.messages.get(message).author()).keySet();
    return g.comments().stream()
        .filter(c -> c.parent() == message)
        .sorted(comparing(Message::date, reverseOrder()).thenComparingLong(Message::author))
        .map(
            c ->
                new Is7.Row(
                    c.id(),
                    c.text(),
                    c.date(),
                    c.author(),
                    g.firstName(c.author()),
                    g.lastName(c.author()),
                    friends.contains(c.author())))
        .toList();
  }
}
