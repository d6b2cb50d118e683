package org.kithdb.internal.snb;

import static org.kithdb.schema.Type.DATE;
import static org.kithdb.schema.Type.DATETIME;
import static org.kithdb.schema.Type.INT;
import static org.kithdb.schema.Type.LIST;
import static org.kithdb.schema.Type.LONG;
import static org.kithdb.schema.Type.STRING;

import java.util.List;
import java.util.stream.Stream;
import org.kithdb.internal.snb.bi.BiDerivedData;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Nodes;

/**
 * The social network's schema. Posts and comments share the Message table, as they share their ids.
 * Absent text is null, and the types of places and organisations are in lower case.
 */
public final class SnbSchema {
  private SnbSchema() {}

  /** The tables with their keys, and the relations. */
  static List<Declaration> plainDeclarations() {
    return Stream.of(tables(), singleRelations(), relations()).flatMap(List::stream).toList();
  }

  /** The tables, relations and indexes, and then the derived data that the operations read. */
  public static List<Declaration> declarations() {
    return Stream.of(plainDeclarations(), indexes(), DerivedData.declarations())
        .flatMap(List::stream)
        .toList();
  }

  /** As {@link #declarations}, with the derived data that the BI reads need too. */
  public static List<Declaration> biDeclarations() {
    return Stream.concat(
            declarations().stream().map(BiDerivedData::widen),
            BiDerivedData.declarations().stream())
        .toList();
  }

  private static List<Declaration> tables() {
    return List.of(
        table("Person")
            .dictionary("firstName")
            .dictionary("lastName")
            .dictionary("gender")
            .property("birthday", DATE)
            .property("creationDate", DATETIME)
            .property("locationIP", STRING)
            .dictionary("browserUsed")
            .property("speaks", LIST)
            .property("email", LIST),
        table("Forum").property("title", STRING).property("creationDate", DATETIME),
        table("Message")
            .extraLabel("Post")
            .extraLabel("Comment")
            .property("creationDate", DATETIME)
            .property("locationIP", STRING)
            .dictionary("browserUsed")
            .property("content", STRING)
            .property("imageFile", STRING)
            .dictionary("language")
            .property("length", INT),
        table("Tag").dictionary("name").property("url", STRING),
        table("TagClass").dictionary("name").property("url", STRING),
        table("Place").dictionary("name").property("url", STRING).dictionary("type"),
        table("Organisation").dictionary("type").dictionary("name").property("url", STRING));
  }

  private static Nodes table(String label) {
    return Nodes.of(label).key("id", LONG);
  }

  private static List<Declaration> singleRelations() {
    return List.of(
        Edges.of("Person", "IS_LOCATED_IN", "Place").single(),
        Edges.of("Message", "IS_LOCATED_IN", "Place").single(),
        Edges.of("Organisation", "IS_LOCATED_IN", "Place").single(),
        Edges.of("Place", "IS_PART_OF", "Place").single(),
        Edges.of("Tag", "HAS_TYPE", "TagClass").single(),
        Edges.of("TagClass", "IS_SUBCLASS_OF", "TagClass").single(),
        Edges.of("Forum", "HAS_MODERATOR", "Person").single(),
        Edges.of("Message", "HAS_CREATOR", "Person").single(),
        Edges.of("Message", "REPLY_OF", "Message").single(),
        Edges.of("Message", "CONTAINED_IN", "Forum").single());
  }

  private static List<Declaration> relations() {
    return List.of(
        Edges.of("Person", "KNOWS", "Person").undirected().property("creationDate", DATETIME),
        Edges.of("Person", "LIKES", "Message").property("creationDate", DATETIME),
        Edges.of("Forum", "HAS_MEMBER", "Person").property("joinDate", DATETIME),
        Edges.of("Person", "HAS_INTEREST", "Tag"),
        Edges.of("Forum", "HAS_TAG", "Tag"),
        Edges.of("Message", "HAS_TAG", "Tag"),
        Edges.of("Person", "STUDY_AT", "Organisation").property("classYear", INT),
        Edges.of("Person", "WORK_AT", "Organisation").property("workFrom", INT));
  }

  private static List<Declaration> indexes() {
    return List.of(
        new Index("Person", "firstName"),
        new Index("Tag", "name"),
        new Index("TagClass", "name"),
        new Index("Place", "name"));
  }
}
