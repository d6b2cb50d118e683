package org.kithdb.internal.snb.bi;

import java.util.List;
import java.util.stream.Stream;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Index;
import org.kithdb.schema.Pattern;

/** The lists and counts that only the BI reads rely on. Every batch keeps them up to date. */
public final class BiDerivedData {
  private BiDerivedData() {}

  /** They build on the Interactive workload's. */
  public static List<Declaration> declarations() {
    return Stream.of(forScans(), forFriendships()).flatMap(List::stream).toList();
  }

  /**
   * An Interactive declaration as BI needs it. BI 1, 9 and 12 read two more fields from the
   * timeline, which cost a third of what a second list would.
   */
  public static Declaration widen(Declaration declaration) {
    return declaration instanceof DerivedList list && list.name().equals("timeline")
        ? list.inline("message.length").inline("message.root")
        : declaration;
  }

  private static List<Declaration> forScans() {
    return List.of(messagesOfTag(), new Index("Message", "language"));
  }

  /** BI 2, 3 and the reads that start from a tag: its posts and comments. */
  private static DerivedList messagesOfTag() {
    Pattern tagged =
        Pattern.node("message", "Message")
            .and("tag", "Tag")
            .and("author", "Person")
            .edge("message", "HAS_CREATOR", "author")
            .edge("message", "HAS_TAG", "tag");
    return DerivedList.of("messagesOfTag", tagged, "message")
        .per("tag")
        .orderBy("message.creationDate")
        .inline("author");
  }

  private static List<Declaration> forFriendships() {
    Pattern reply =
        Pattern.node("reply", "Message")
            .and("parent", "Message")
            .and("author", "Person")
            .and("addressee", "Person")
            .edge("reply", "REPLY_OF", "parent")
            .edge("reply", "HAS_CREATOR", "author")
            .edge("parent", "HAS_CREATOR", "addressee");
    Pattern like =
        Pattern.node("message", "Message")
            .and("author", "Person")
            .and("liker", "Person")
            .edge("message", "HAS_CREATOR", "author")
            .edge("liker", "LIKES", "message");
    Pattern classmates =
        Pattern.node("person", "Person")
            .and("friend", "Person")
            .and("university", "Organisation")
            .edge("study", "person", "STUDY_AT", "university")
            .edge("person", "KNOWS", "friend")
            .edge("friendsStudy", "friend", "STUDY_AT", "university");
    return List.of(
        // BI 14: who answered and who liked a person, sorted so that one seek finds a name.
        DerivedList.of("repliers", reply, "author").per("addressee"),
        DerivedList.of("likers", like, "liker").per("author"),
        // BI 19: on a friendship, the replies in both directions.
        DerivedCount.of(
            "replyCount", reply.edge("friendship", "author", "KNOWS", "addressee"), "friendship"),
        // BI 20: a person's friends, once for each university that they share.
        DerivedList.of("classmates", classmates, "friend")
            .per("person")
            .inline("study.classYear")
            .inline("friendsStudy.classYear"),
        new Index("Organisation", "name"));
  }
}
