package org.kithdb.snb.bi;

import java.util.List;
import java.util.stream.Stream;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Index;
import org.kithdb.schema.Pattern;

/** The lists and counts that only the BI reads rely on. Every batch keeps them up to date. */
public final class BiDerivedData {
  private BiDerivedData() {}

  /** They build on the Interactive workload's. */
  public static List<Declaration> declarations() {
    return Stream.of(forScans(), forTags(), forFriendships()).flatMap(List::stream).toList();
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
    return List.of(postsByLanguage(), messagesOfTag());
  }

  /** BI 12: the posts in a language. */
  private static Index postsByLanguage() {
    return new Index("Message", "language");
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

  private static List<Declaration> forTags() {
    return List.of();
  }

  private static List<Declaration> forFriendships() {
    return List.of();
  }
}
