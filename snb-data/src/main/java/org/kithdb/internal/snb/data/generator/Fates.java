package org.kithdb.internal.snb.data.generator;

import static org.kithdb.internal.snb.data.generator.Timeline.END;
import static org.kithdb.internal.snb.data.generator.Timeline.FIRST_BATCH;
import static org.kithdb.internal.snb.data.generator.Timeline.GAP;

import org.kithdb.internal.snb.data.generator.Dice.Purpose;

/**
 * When the BI workload's batches delete each thing, computed whenever it is needed. The shares
 * deleted are those of SNB's data.
 */
final class Fates {
  private static final long NEVER = Long.MAX_VALUE;

  private static final double PERSONS = 0.008;
  private static final double FORUMS = 0.002;
  private static final double POSTS = 0.0016;
  private static final double COMMENTS = 0.005;
  private static final double FRIENDSHIPS = 0.023;
  private static final double MEMBERSHIPS = 0.0012;
  private static final double POST_LIKES = 0.0024;
  private static final double COMMENT_LIKES = 0.0077;

  /**
   * The life of a node or an edge.
   *
   * @param deleted when a row of its own would delete it
   * @param orphaned when something that it depends on goes, and takes it along
   */
  record Fate(long created, long deleted, long orphaned) {
    /** False for what would come after the end of something that it depends on. */
    boolean happens() {
      return created < orphaned;
    }

    boolean hasDelete() {
      return deleted < orphaned;
    }

    /** Whether it is in the initial snapshot and outlives the batches. */
    boolean lasts() {
      return created < FIRST_BATCH && end() == NEVER;
    }

    long end() {
      return Math.min(deleted, orphaned);
    }
  }

  private final Population population;

  Fates(Population population) {
    this.population = population;
  }

  Fate of(Person person) {
    return fate(Purpose.PERSON_FATE, person.index(), PERSONS, person.created(), NEVER);
  }

  Fate of(Forum forum) {
    long moderator = of(forum.moderator()).end();
    boolean outlivesModerator = forum.title().startsWith("Group ") && forum.created() < moderator;
    double share = forum.title().startsWith("Wall ") ? 0 : FORUMS;
    long orphaned = outlivesModerator ? NEVER : moderator;
    return fate(Purpose.FORUM_FATE, forum.id(), share, forum.created(), orphaned);
  }

  Fate of(Message message) {
    Message parent = message.parent();
    Fate above = parent == null ? of(message.forum()) : of(parent);
    long orphaned = Math.min(above.end(), of(message.author()).end());
    double share = parent == null ? POSTS : COMMENTS;
    return fate(Purpose.MESSAGE_FATE, message.id(), share, message.created(), orphaned);
  }

  Fate ofFriendship(Person person, Tie friend) {
    return edge(Purpose.FRIENDSHIP_FATE, person.id(), of(person), friend, FRIENDSHIPS);
  }

  Fate ofMembership(Forum forum, Tie member) {
    return edge(Purpose.MEMBERSHIP_FATE, forum.id(), of(forum), member, MEMBERSHIPS);
  }

  Fate ofLike(Message message, Tie fan) {
    double share = message.isPost() ? POST_LIKES : COMMENT_LIKES;
    return edge(Purpose.LIKE_FATE, message.id(), of(message), fan, share);
  }

  private Fate edge(Purpose purpose, long nodeId, Fate node, Tie tie, double share) {
    long subject = nodeId * population.size() + tie.person().index();
    long orphaned = Math.min(node.end(), of(tie.person()).end());
    return fate(purpose, subject, share, tie.since(), orphaned);
  }

  private Fate fate(Purpose purpose, long subject, double share, long created, long orphaned) {
    Dice dice = population.dice(purpose, subject);
    long earliest = Math.max(FIRST_BATCH, created + GAP);
    long deleted = earliest < END && dice.chance(share) ? dice.between(earliest, END) : NEVER;
    return new Fate(created, deleted, orphaned);
  }
}
