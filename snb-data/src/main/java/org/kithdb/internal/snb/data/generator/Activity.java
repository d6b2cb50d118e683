package org.kithdb.internal.snb.data.generator;

import static org.kithdb.internal.snb.data.generator.Timeline.DAY;
import static org.kithdb.internal.snb.data.generator.Timeline.END;
import static org.kithdb.internal.snb.data.generator.Timeline.GAP;
import static org.kithdb.internal.snb.data.generator.Timeline.HOUR;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.snb.data.generator.Dice.Purpose;

/**
 * Makes up each person's forums and all that happens in them. The means below give SNB's row counts
 * at scale 1. Whatever would happen after the end of the timeline does not happen.
 */
final class Activity {
  private static final double WALL_POSTS = 12;
  private static final double ALBUMS = 8.7;
  private static final double PHOTOS = 10;
  private static final double ALBUM_SHARE_OF_FRIENDS = 0.22;
  private static final double GROUPS = 0.7;
  private static final double GROUP_MEMBERS = 210;
  private static final double GROUP_POSTS = 24;
  private static final double REPLIES = 8.8;
  private static final double POST_LIKES = 1.2;
  private static final double COMMENT_LIKES = 0.76;
  private static final double SHARE_LIKED = 0.2;
  private static final double SHARE_BY_OUTSIDERS = 0.05;

  private final World world;
  private final Population population;
  private final List<Events> listeners;
  private long forums;
  private long messages;

  Activity(World world, Population population, List<Events> listeners) {
    this.world = world;
    this.population = population;
    this.listeners = listeners;
  }

  void openForumsOf(Person owner) {
    Dice dice = population.dice(Purpose.FORUMS, owner.index());
    Profile profile = population.profile(owner);
    List<Tie> friends = population.friendsMadeBy(owner);
    long opened = owner.created() + GAP;
    if (opened >= END) {
      return;
    }
    double busy = owner.weight() * population.activity();

    var wall = new Room(owner, "Wall of " + profile.fullName(), opened, profile.interests(), dice);
    wall.admit(friends, HOUR);
    for (int i = dice.round(WALL_POSTS * busy); i > 0; i--) {
      wall.discuss(owner, dice.early(opened + GAP, END));
    }

    for (int i = 0, albums = dice.round(ALBUMS * busy); i < albums; i++) {
      String title = "Album " + i + " of " + profile.fullName();
      List<Integer> tags = List.of(dice.oneOf(profile.interests()));
      var album = new Room(owner, title, dice.early(opened, END), tags, dice);
      album.admit(friends.stream().filter(_ -> dice.chance(ALBUM_SHARE_OF_FRIENDS)).toList(), DAY);
      album.addPhotos(dice.count(PHOTOS));
    }

    for (int i = dice.round(GROUPS * population.activity()); i > 0; i--) {
      openGroup(owner, dice.oneOf(profile.interests()), dice.early(opened, END), dice);
    }
  }

  private void openGroup(Person owner, int tag, long opened, Dice dice) {
    String title = "Group for " + World.tagName(tag) + " in " + World.countryName(owner.country());
    var group = new Room(owner, title, opened, List.of(tag), dice);
    double size = dice.weight();
    List<Tie> members = new ArrayList<>();
    for (Person person : population.peopleAround(owner, dice.round(GROUP_MEMBERS * size), dice)) {
      members.add(new Tie(person, dice.between(Math.max(opened, person.created()), END)));
    }
    group.admit(members, HOUR);
    for (int i = dice.round(GROUP_POSTS * size); i > 0; i--) {
      long time = dice.early(opened + GAP, END);
      group.discuss(group.someoneAt(time), time);
    }
  }

  /** A forum being filled. */
  private final class Room {
    private final Forum forum;
    private final Dice dice;

    /** The moderator, who is not a member, and then the members as they joined. */
    private final List<Tie> audience = new ArrayList<>();

    Room(Person owner, String title, long created, List<Integer> tags, Dice dice) {
      this.forum = new Forum(Timeline.id(created, 37, forums++), title, created, owner, tags);
      this.dice = dice;
      audience.add(new Tie(owner, created));
      listeners.forEach(listener -> listener.forum(forum));
    }

    void admit(List<Tie> invited, long longestDelay) {
      for (Tie tie : invited) {
        long joined = Timeline.after(Math.max(forum.created(), tie.since()), longestDelay, dice);
        if (joined < END) {
          var member = new Tie(tie.person(), joined);
          audience.add(member);
          listeners.forEach(listener -> listener.membership(forum, member));
        }
      }
      audience.sort(Comparator.comparingLong(Tie::since));
    }

    void addPhotos(int count) {
      long time = forum.created() + GAP;
      for (int i = 0; i < count && time < END; i++) {
        publish(forum.moderator(), time, "", List.of(), null);
        time += dice.chance(0.2) ? 0 : 1000;
      }
    }

    /** Adds a post and its tree of replies. */
    void discuss(Person author, long time) {
      if (time >= END) {
        return;
      }
      List<Integer> tags = tags(forum.tags(), author, 1 + dice.below(5));
      List<Message> thread = new ArrayList<>();
      thread.add(publish(author, time, textAbout(tags), tags, null));
      for (int i = dice.count(REPLIES); i > 0; i--) {
        Message parent = dice.chance(0.3) ? thread.getFirst() : dice.oneOf(thread);
        long replied = Timeline.after(parent.created(), DAY, dice);
        if (replied < END) {
          Person replier = someoneAt(replied);
          List<Integer> topics = tags(tags, replier, dice.chance(0.36) ? 2 + dice.below(5) : 0);
          thread.add(publish(replier, replied, textAbout(topics), topics, parent));
        }
      }
    }

    /** Someone who is in the forum by then, or now and then anyone who is in the network. */
    Person someoneAt(long time) {
      if (dice.chance(SHARE_BY_OUTSIDERS)) {
        Person outsider = population.person(dice.below(population.size()));
        if (outsider.created() + GAP <= time) {
          return outsider;
        }
      }
      return audience.get(dice.below(presentAt(time))).person();
    }

    private Message publish(
        Person author, long time, String content, List<Integer> tags, @Nullable Message parent) {
      long id = Timeline.id(time, 37, messages++);
      int country = population.whereabouts(author, time);
      var message = new Message(id, time, author, country, content, tags, forum, parent);
      listeners.forEach(listener -> listener.message(message));
      if (dice.chance(SHARE_LIKED)) {
        like(message, dice.count((message.isPost() ? POST_LIKES : COMMENT_LIKES) / SHARE_LIKED));
      }
      return message;
    }

    private void like(Message message, int likes) {
      int fans = presentAt(message.created() + 90 * DAY);
      int first = dice.below(fans);
      for (int i = 0; i < Math.min(likes, fans); i++) {
        Tie fan = audience.get((first + i) % fans);
        long time = Timeline.after(Math.max(message.created(), fan.since()), 4 * DAY, dice);
        if (time < END) {
          listeners.forEach(listener -> listener.like(fan.person(), message, time));
        }
      }
    }

    private int presentAt(long time) {
      int low = 1;
      int high = audience.size();
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (audience.get(middle).since() + GAP <= time) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }

    private List<Integer> tags(List<Integer> context, Person author, int draws) {
      return draws == 0
          ? List.of()
          : Dice.distinct(
              draws,
              () -> dice.chance(0.3) ? dice.oneOf(context) : world.tagFor(author.country(), dice));
    }

    private String textAbout(List<Integer> tags) {
      return tags.isEmpty()
          ? Words.shortReply(dice)
          : Words.text(World.tagName(tags.getFirst()), dice);
    }
  }
}
