package org.kithdb.internal.snb;

import java.util.List;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Pattern;

/**
 * The lists and counts that the reads rely on. The database keeps each up to date within the
 * transaction that changes its sources. None holds an answer or a two-hop neighbourhood.
 */
final class DerivedData {
  private static final Pattern MESSAGE =
      Pattern.node("message", "Message")
          .and("author", "Person")
          .edge("message", "HAS_CREATOR", "author");

  private static final Pattern POST = MESSAGE.withLabel("message", "Post");

  private static final Pattern TAGGED_POST =
      POST.and("tag", "Tag").edge("message", "HAS_TAG", "tag");

  private static final Pattern REPLY =
      Pattern.node("reply", "Message")
          .and("parent", "Message")
          .and("author", "Person")
          .edge("reply", "REPLY_OF", "parent")
          .edge("reply", "HAS_CREATOR", "author");

  private static final Pattern REPLY_TO_PERSON =
      REPLY.and("addressee", "Person").edge("parent", "HAS_CREATOR", "addressee");

  private static final Pattern MEMBERSHIP =
      Pattern.node("forum", "Forum")
          .and("member", "Person")
          .edge("membership", "forum", "HAS_MEMBER", "member");

  private DerivedData() {}

  /** Counts come first, as some lists are made from them. */
  static List<Declaration> declarations() {
    return List.of(
        new DerivedRoot("Message", "root", "REPLY_OF"),
        postTagCount(),
        DerivedCount.of("postCount", POST, "author"),
        taggedPostCount(),
        postsPerMembership(),
        replyPoints(),
        messagesByDate(),
        timeline(),
        visits(),
        postTagsByDate(),
        membershipsByDate(),
        postingMemberships(),
        postsOfTag(),
        likesReceived(),
        repliesReceived(),
        birthdays(),
        jobsByYear(),
        repliesByTagClass(),
        friendsByDate());
  }

  /** The number of tags on a post, by which {@link #taggedPostCount} counts each post once. */
  private static DerivedCount postTagCount() {
    Pattern tagged =
        Pattern.node("post", "Message")
            .and("tag", "Tag")
            .edge("post", "HAS_TAG", "tag")
            .withLabel("post", "Post");
    return DerivedCount.of("postTagCount", tagged, "post");
  }

  /** IC10: a person's posts that have any tag, which bounds their score. */
  private static DerivedCount taggedPostCount() {
    Pattern tagged = POST.between("message.postTagCount", 1, Integer.MAX_VALUE);
    return DerivedCount.of("taggedPostCount", tagged, "author");
  }

  /** IC5: on a membership, the member's posts in that forum. */
  private static DerivedCount postsPerMembership() {
    Pattern posted =
        POST.and("forum", "Forum")
            .edge("message", "CONTAINED_IN", "forum")
            .edge("membership", "forum", "HAS_MEMBER", "author");
    return DerivedCount.of("postCount", posted, "membership");
  }

  /** IC14: on a friendship, 2 for each reply to the other's post and 1 to the other's comment. */
  private static DerivedCount replyPoints() {
    Pattern reply = REPLY_TO_PERSON.edge("friendship", "author", "KNOWS", "addressee");
    return DerivedCount.of("replyPoints", reply.withLabel("parent", "Comment"), "friendship")
        .plus(reply.withLabel("parent", "Post"), "friendship", 2);
  }

  /** IC2, IC9 and IS2: a person's messages. */
  private static DerivedList messagesByDate() {
    return DerivedList.of("messagesByDate", MESSAGE, "message")
        .per("author")
        .orderBy("message.creationDate");
  }

  /** IC9: everyone's messages. */
  private static DerivedList timeline() {
    return DerivedList.of("timeline", MESSAGE, "message")
        .orderBy("message.creationDate")
        .inline("author");
  }

  /** IC3: for a country, the author of each message sent from it by someone who lives elsewhere. */
  private static DerivedList visits() {
    Pattern abroad =
        MESSAGE
            .and("country", "Place")
            .and("city", "Place")
            .and("home", "Place")
            .edge("message", "IS_LOCATED_IN", "country")
            .edge("author", "IS_LOCATED_IN", "city")
            .edge("city", "IS_PART_OF", "home")
            .different("country", "home");
    return DerivedList.of("visits", abroad, "author")
        .per("country")
        .orderBy("message.creationDate");
  }

  /** IC4 and IC10: a person's posts, once for each tag. */
  private static DerivedList postTagsByDate() {
    return DerivedList.of("postTagsByDate", TAGGED_POST, "message")
        .per("author")
        .orderBy("message.creationDate")
        .inline("tag");
  }

  /**
   * IC5: every membership, with the id that orders forums without posts, and its edge for Cypher.
   */
  private static DerivedList membershipsByDate() {
    return DerivedList.of("membershipsByDate", MEMBERSHIP, "forum")
        .orderBy("membership.joinDate")
        .inline("member")
        .inline("forum.id")
        .inline("membership");
  }

  /** IC5: the memberships that have posts, which are a small share of all. */
  private static DerivedList postingMemberships() {
    Pattern posting = MEMBERSHIP.between("membership.postCount", 1, Integer.MAX_VALUE);
    return DerivedList.of("postingMemberships", posting, "forum")
        .orderBy("membership.joinDate")
        .inline("member")
        .inline("membership.postCount");
  }

  /** IC6: a tag's posts, without its comments. */
  private static DerivedList postsOfTag() {
    return DerivedList.of("postsOfTag", TAGGED_POST, "message").per("tag").inline("author");
  }

  /** IC7: the likes of a person's messages. */
  private static DerivedList likesReceived() {
    Pattern liked = MESSAGE.and("liker", "Person").edge("like", "liker", "LIKES", "message");
    return DerivedList.of("likesReceived", liked, "liker")
        .per("author")
        .orderBy("like.creationDate")
        .inline("message");
  }

  /** IC8: the direct replies to a person's messages. */
  private static DerivedList repliesReceived() {
    return DerivedList.of("repliesReceived", REPLY_TO_PERSON, "reply")
        .per("addressee")
        .orderBy("reply.creationDate");
  }

  /** IC10: everyone who lives somewhere. */
  private static DerivedList birthdays() {
    Pattern resident =
        Pattern.node("person", "Person")
            .and("city", "Place")
            .edge("person", "IS_LOCATED_IN", "city");
    return DerivedList.of("birthdays", resident, "person").orderBy("person.birthday");
  }

  /** IC11: the jobs at a country's companies. */
  private static DerivedList jobsByYear() {
    Pattern job =
        Pattern.node("worker", "Person")
            .and("company", "Organisation")
            .and("country", "Place")
            .edge("job", "worker", "WORK_AT", "company")
            .edge("company", "IS_LOCATED_IN", "country");
    return DerivedList.of("jobsByYear", job, "worker")
        .per("country")
        .orderBy("job.workFrom")
        .inline("company");
  }

  /** IC12: a person's replies to posts, once for each of the post's tags. */
  private static DerivedList repliesByTagClass() {
    Pattern onTopic =
        REPLY
            .withLabel("parent", "Post")
            .and("tag", "Tag")
            .and("class", "TagClass")
            .edge("parent", "HAS_TAG", "tag")
            .edge("tag", "HAS_TYPE", "class");
    return DerivedList.of("repliesByTagClass", onTopic, "reply")
        .per("author")
        .orderBy("class")
        .inline("tag");
  }

  /** IS3: a person's friends. */
  private static DerivedList friendsByDate() {
    Pattern friends =
        Pattern.node("person", "Person")
            .and("friend", "Person")
            .edge("friendship", "person", "KNOWS", "friend");
    return DerivedList.of("friendsByDate", friends, "friend")
        .per("person")
        .orderBy("friendship.creationDate");
  }
}
