package org.kithdb.internal.bench.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins3;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Ins5;
import org.kithdb.internal.snb.interactive.Ins6;
import org.kithdb.internal.snb.interactive.Ins7;
import org.kithdb.internal.snb.interactive.Ins8;

/** An SNB graph in plain collections, with nothing derived. An absent id is {@link #NONE}. */
final class Graph {
  static final long NONE = -1;

  /** A place in its larger place, an organisation in its place, or a tag or class in its class. */
  record Named(String name, long parent) {}

  /** A post has a forum, and a comment has a parent. */
  record Message(
      long id,
      long date,
      String text,
      long author,
      long country,
      long forum,
      long parent,
      List<Long> tags) {
    boolean isPost() {
      return parent == NONE;
    }
  }

  record Like(long person, long message, long date) {}

  final Map<Long, Named> places = new LinkedHashMap<>();
  final Map<Long, Named> organisations = new LinkedHashMap<>();
  final Map<Long, Named> tags = new LinkedHashMap<>();
  final Map<Long, Named> tagClasses = new LinkedHashMap<>();
  final Map<Long, Ins1.Parameters> persons = new LinkedHashMap<>();
  final Map<Long, Ins4.Parameters> forums = new LinkedHashMap<>();
  final Map<Long, Message> messages = new LinkedHashMap<>();
  final List<Ins5.Parameters> memberships = new ArrayList<>();
  final List<Like> likes = new ArrayList<>();
  private final Map<Long, Map<Long, Long>> friendSince = new HashMap<>();

  /** Applies one of the eight updates. */
  void insert(Record update) {
    switch (update) {
      case Ins1.Parameters p -> persons.put(p.personId(), p);
      case Ins2.Parameters p -> likes.add(new Like(p.personId(), p.postId(), p.creationDate()));
      case Ins3.Parameters p -> likes.add(new Like(p.personId(), p.commentId(), p.creationDate()));
      case Ins4.Parameters p -> forums.put(p.forumId(), p);
      case Ins5.Parameters p -> memberships.add(p);
      case Ins6.Parameters p -> {
        String text = p.content().isEmpty() ? p.imageFile() : p.content();
        add(
            new Message(
                p.postId(),
                p.creationDate(),
                text,
                p.authorPersonId(),
                p.countryId(),
                p.forumId(),
                NONE,
                p.tagIds()));
      }
      case Ins7.Parameters p -> {
        long parent = p.replyToPostId() != NONE ? p.replyToPostId() : p.replyToCommentId();
        add(
            new Message(
                p.commentId(),
                p.creationDate(),
                p.content(),
                p.authorPersonId(),
                p.countryId(),
                NONE,
                parent,
                p.tagIds()));
      }
      case Ins8.Parameters p -> {
        friends(p.person1Id()).put(p.person2Id(), p.creationDate());
        friends(p.person2Id()).put(p.person1Id(), p.creationDate());
      }
      default -> throw new IllegalArgumentException("Not an update: " + update);
    }
  }

  /** Each friend, and since when. */
  Map<Long, Long> friends(long person) {
    return friendSince.computeIfAbsent(person, _ -> new HashMap<>());
  }

  /** The hops to everyone who can be reached, 0 to the person. */
  Map<Long, Integer> distances(long person) {
    Map<Long, Integer> distances = new HashMap<>();
    Set<Long> ring = Set.of(person);
    for (int hops = 0; !ring.isEmpty(); hops++) {
      Set<Long> next = new HashSet<>();
      for (long member : ring) {
        distances.put(member, hops);
        next.addAll(friends(member).keySet());
      }
      next.removeAll(distances.keySet());
      ring = next;
    }
    return distances;
  }

  /** Everyone from {@code least} to {@code most} hops away. */
  Set<Long> around(long person, int least, int most) {
    Map<Long, Integer> distances = distances(person);
    distances.values().removeIf(hops -> hops < least || hops > most);
    return distances.keySet();
  }

  List<Message> messagesBy(Set<Long> authors) {
    return messages.values().stream().filter(m -> authors.contains(m.author)).toList();
  }

  List<Message> postsBy(Set<Long> authors) {
    return messagesBy(authors).stream().filter(Message::isPost).toList();
  }

  List<Message> comments() {
    return messages.values().stream().filter(m -> !m.isPost()).toList();
  }

  Message parent(Message comment) {
    return messages.get(comment.parent);
  }

  Message root(Message message) {
    return message.isPost() ? message : root(parent(message));
  }

  String firstName(long person) {
    return persons.get(person).personFirstName();
  }

  String lastName(long person) {
    return persons.get(person).personLastName();
  }

  String placeName(long place) {
    return places.get(place).name;
  }

  List<String> tagNames(Message message) {
    return message.tags.stream().map(tag -> tags.get(tag).name).toList();
  }

  private void add(Message message) {
    messages.put(message.id, message);
  }
}
