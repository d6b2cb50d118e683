package org.kithdb.internal.bench;

import java.util.List;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins3;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Ins5;
import org.kithdb.internal.snb.interactive.Ins6;
import org.kithdb.internal.snb.interactive.Ins7;
import org.kithdb.internal.snb.interactive.Ins8;

/** What an update creates and what it needs to exist, as names such as "forum 7". */
public record Dependencies(List<String> creates, List<String> persons, List<String> others) {
  /** Those of an update's parameters. */
  public static Dependencies of(Record update) {
    return switch (update) {
      case Ins1.Parameters p -> new Dependencies(person(p.personId()), List.of(), List.of());
      case Ins2.Parameters p ->
          new Dependencies(List.of(), person(p.personId()), message(p.postId()));
      case Ins3.Parameters p ->
          new Dependencies(List.of(), person(p.personId()), message(p.commentId()));
      case Ins4.Parameters p ->
          new Dependencies(forum(p.forumId()), person(p.moderatorPersonId()), List.of());
      case Ins5.Parameters p ->
          new Dependencies(List.of(), person(p.personId()), forum(p.forumId()));
      case Ins6.Parameters p ->
          new Dependencies(message(p.postId()), person(p.authorPersonId()), forum(p.forumId()));
      case Ins7.Parameters p ->
          new Dependencies(
              message(p.commentId()),
              person(p.authorPersonId()),
              message(Math.max(p.replyToPostId(), p.replyToCommentId())));
      case Ins8.Parameters p ->
          new Dependencies(
              List.of(), List.of("person " + p.person1Id(), "person " + p.person2Id()), List.of());
      default -> throw new IllegalArgumentException("Not an update: " + update);
    };
  }

  private static List<String> person(long id) {
    return List.of("person " + id);
  }

  private static List<String> forum(long id) {
    return List.of("forum " + id);
  }

  private static List<String> message(long id) {
    return List.of("message " + id);
  }
}
