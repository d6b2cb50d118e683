package org.kithdb.internal.snb.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.error.KithException;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.FileLoad;
import org.kithdb.internal.snb.data.rows.NodeKind;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/**
 * The tables of a BI data set, in an order in which references can be resolved. In the merged
 * layout, to-one links are columns of the nodes' tables; in the projected one, tables of their own.
 */
public final class BiLayout {
  /** How the files spell their rows. */
  public static final Format FORMAT = new Format(Format.Syntax.SPARK, '|', UTF_8, 0);

  private static final String CREATED = "creationDate";

  /** A to-one link: a column of its source's table, or the table {@code Source_verb_Target}. */
  private record Link(String column, String table, String type, boolean required) {
    NodeKind target(Schema schema, String source) {
      String[] words = table.split("_", -1);
      return kind(schema, words[0].equals(source) ? words[2] : words[0]);
    }
  }

  /**
   * A link that every node of a kind must have, which no one cell can show.
   *
   * @param kind the nodes
   * @param relation the link
   * @param remedy what to do for a node that lacks it
   */
  public record Requirement(NodeKind kind, Relation relation, String remedy) {}

  private final Schema schema;
  private final boolean merged;
  private final List<BiTable> tables = new ArrayList<>();
  private final List<Requirement> requirements = new ArrayList<>();
  private final int staticTables;

  /** Describes the files of {@code data}, whose persons' header tells the layout. */
  public BiLayout(DataSet data, Schema schema) {
    this.schema = schema;
    Path persons = requireParts(data.graph().resolve("dynamic/Person")).getFirst();
    this.merged = FileLoad.header(persons, FORMAT).contains("LocationCityId");
    addStaticTables();
    this.staticTables = tables.size();
    addDynamicNodes();
    addDynamicEdges();
  }

  /** The files in a table's folder, without Spark's markers and checksums. */
  public static List<Path> parts(Path folder) {
    return Files.isDirectory(folder) ? Folder.files(folder, "part-.*\\.csv") : List.of();
  }

  /** The tables that no batch changes. */
  List<BiTable> staticTables() {
    return tables.subList(0, staticTables);
  }

  /** The tables that batches add to. */
  public List<BiTable> dynamicTables() {
    return List.copyOf(tables.subList(staticTables, tables.size()));
  }

  /** The tables of a batch's deletes, edges first. */
  public List<BiTable> deleteTables() {
    return List.of(
        deletedEdges("Person_likes_Post", "LIKES"),
        deletedEdges("Person_likes_Comment", "LIKES"),
        deletedEdges("Forum_hasMember_Person", "HAS_MEMBER"),
        deletedEdges("Person_knows_Person", "KNOWS"),
        deletedNodes("Comment"),
        deletedNodes("Post"),
        deletedNodes("Forum"),
        deletedNodes("Person"));
  }

  /** What to check once the tables have been read. */
  public List<Requirement> requirements() {
    return List.copyOf(requirements);
  }

  static List<Path> requireParts(Path folder) {
    List<Path> parts = parts(folder);
    if (parts.isEmpty()) {
      throw new KithException(
          folder + ": no part-*.csv here, plain, .gz or .zst. Copy or unpack the data set again.");
    }
    return parts;
  }

  private void addStaticTables() {
    nodes(
        "Place",
        "id name url type=city,country,continent *",
        new Link("PartOfPlaceId", "Place_isPartOf_Place", "IS_PART_OF", false));
    nodes(
        "Organisation",
        "id type=company,university name url *",
        new Link("LocationPlaceId", "Organisation_isLocatedIn_Place", "IS_LOCATED_IN", true));
    nodes(
        "TagClass",
        "id name url *",
        new Link(
            "SubclassOfTagClassId", "TagClass_isSubclassOf_TagClass", "IS_SUBCLASS_OF", false));
    nodes(
        "Tag",
        "id name url *",
        new Link("TypeTagClassId", "Tag_hasType_TagClass", "HAS_TYPE", true));
  }

  private void addDynamicNodes() {
    nodes(
        "Person",
        "creationDate id firstName lastName gender birthday locationIP browserUsed * speaks email",
        new Link("LocationCityId", "Person_isLocatedIn_City", "IS_LOCATED_IN", true));
    nodes(
        "Forum",
        "creationDate id title *",
        new Link("ModeratorPersonId", "Forum_hasModerator_Person", "HAS_MODERATOR", false));
    nodes(
        "Post",
        "creationDate id imageFile locationIP browserUsed language content length *",
        new Link("CreatorPersonId", "Post_hasCreator_Person", "HAS_CREATOR", true),
        new Link("ContainerForumId", "Forum_containerOf_Post", "CONTAINED_IN", true),
        new Link("LocationCountryId", "Post_isLocatedIn_Country", "IS_LOCATED_IN", true));
    nodes(
        "Comment",
        "creationDate id locationIP browserUsed content length *",
        new Link("CreatorPersonId", "Comment_hasCreator_Person", "HAS_CREATOR", true),
        new Link("LocationCountryId", "Comment_isLocatedIn_Country", "IS_LOCATED_IN", true),
        new Link("ParentPostId", "Comment_replyOf_Post", "REPLY_OF", false),
        new Link("ParentCommentId", "Comment_replyOf_Comment", "REPLY_OF", false));
    NodeKind comment = kind(schema, "Comment");
    requirements.add(
        new Requirement(
            comment,
            relation(comment, "REPLY_OF", comment),
            "Name the post or comment that it replies to"));
  }

  private void addDynamicEdges() {
    edges("Person_knows_Person", "KNOWS", CREATED);
    edges("Person_likes_Post", "LIKES", CREATED);
    edges("Person_likes_Comment", "LIKES", CREATED);
    edges("Person_hasInterest_Tag", "HAS_INTEREST", null);
    edges("Person_studyAt_University", "STUDY_AT", null, "classYear");
    edges("Person_workAt_Company", "WORK_AT", null, "workFrom");
    edges("Forum_hasMember_Person", "HAS_MEMBER", "joinDate");
    edges("Forum_hasTag_Tag", "HAS_TAG", null);
    edges("Post_hasTag_Tag", "HAS_TAG", null);
    edges("Comment_hasTag_Tag", "HAS_TAG", null);
  }

  /** The columns are named after their properties, with a star where merged links stand. */
  private void nodes(String name, String columns, Link... links) {
    NodeKind kind = kind(schema, name);
    List<Field> fields = new ArrayList<>();
    for (String column : columns.split(" ", -1)) {
      switch (column) {
        case "*" -> Stream.of(links).filter(_ -> merged).forEach(l -> fields.add(column(name, l)));
        case "speaks" -> fields.add(new Field.Value("language", kind.table().property(column)));
        default -> fields.add(LoadPlan.field(kind.table(), column));
      }
    }
    tables.add(new BiTable.OfNodes(name, kind, fields));
    if (!merged) {
      Stream.of(links).forEach(link -> linkTable(name, link, columns.startsWith(CREATED)));
    }
  }

  private Field column(String source, Link link) {
    NodeKind target = link.target(schema, source);
    Relation relation = relation(kind(schema, source), link.type(), target);
    return new Field.Link(link.column(), relation, target, link.required());
  }

  private void linkTable(String source, Link link, boolean dated) {
    List<Field> fields = new ArrayList<>(dated ? List.of(new Field.Unused(CREATED)) : List.of());
    List<Field.End> ends = ends(link.table(), fields.size());
    fields.addAll(ends);
    // A table's name gives the order of its columns, which Forum_containerOf_Post has backwards.
    List<Field.End> directed = link.table().startsWith(source + "_") ? ends : ends.reversed();
    Relation relation = relation(directed, link.type());
    tables.add(
        new BiTable.OfEdges(
            link.table(), relation, directed.getFirst(), directed.getLast(), fields));
    if (link.required()) {
      String remedy = "Add its row to " + link.table();
      requirements.add(new Requirement(kind(schema, source), relation, remedy));
    }
  }

  /** {@code date} is the property that keeps the creation date, if one does. */
  private void edges(String name, String type, @Nullable String date, String... properties) {
    List<Field.End> ends = ends(name, 1);
    Relation relation = relation(ends, type);
    List<Field> fields = new ArrayList<>();
    fields.add(
        date == null
            ? new Field.Unused(CREATED)
            : new Field.Value(CREATED, relation.property(date)));
    fields.addAll(ends);
    Stream.of(properties).forEach(p -> fields.add(new Field.Value(p, relation.property(p))));
    tables.add(new BiTable.OfEdges(name, relation, ends.getFirst(), ends.getLast(), fields));
  }

  private BiTable deletedEdges(String name, String type) {
    List<Field.End> ends = ends(name, 1);
    List<Field> fields = List.of(new Field.Unused("deletionDate"), ends.getFirst(), ends.getLast());
    return new BiTable.OfEdges(name, relation(ends, type), ends.getFirst(), ends.getLast(), fields);
  }

  private BiTable deletedNodes(String name) {
    NodeKind kind = kind(schema, name);
    return new BiTable.OfNodes(
        name, kind, List.of(new Field.Unused("deletionDate"), new Field.End("id", 1, kind)));
  }

  private List<Field.End> ends(String table, int column) {
    String[] words = table.split("_", -1);
    boolean alike = words[0].equals(words[2]);
    return List.of(
        new Field.End(words[0] + (alike ? "1Id" : "Id"), column, kind(schema, words[0])),
        new Field.End(words[2] + (alike ? "2Id" : "Id"), column + 1, kind(schema, words[2])));
  }

  private Relation relation(List<Field.End> ends, String type) {
    return relation(ends.getFirst().kind(), type, ends.getLast().kind());
  }

  private Relation relation(NodeKind source, String type, NodeKind target) {
    return schema.relation(source.table().name(), type, target.table().name());
  }

  private static NodeKind kind(Schema schema, String entity) {
    return switch (entity) {
      case "Post", "Comment" ->
          new NodeKind(schema.table("Message"), schema.table("Message").label(entity));
      case "City", "Country" -> kind(schema, "Place");
      case "Company", "University" -> kind(schema, "Organisation");
      default -> new NodeKind(schema.table(entity), null);
    };
  }
}
