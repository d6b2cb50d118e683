package org.kithdb.internal.snb.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kithdb.internal.loader.bulk.Format;
import org.kithdb.internal.snb.data.rows.Field;
import org.kithdb.internal.snb.data.rows.FileLoad;
import org.kithdb.internal.snb.data.rows.NodeKind;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Schema;

/**
 * What each of Datagen's files holds, in an order in which references can be resolved. Making the
 * plan finds every file, so a missing one is reported before any is read.
 */
final class LoadPlan implements Plan {
  /** A kind of node, under the name that headers and file names give it. */
  private record Entity(String name, NodeKind kind) {
    String fileName() {
      return name.toLowerCase(Locale.ROOT);
    }

    Field.End end(int column) {
      return new Field.End(name + ".id", column, kind);
    }
  }

  /** A to-one link: a column of its source's file, or a file of its own. */
  private record Link(String column, String file, String type, Entity target, boolean required) {}

  private final GraphFiles graph;
  private final Schema schema;
  private final List<Consumer<FileLoad>> steps = new ArrayList<>();
  private long bytes;

  LoadPlan(GraphFiles graph, Schema schema) {
    this.graph = graph;
    this.schema = schema;
    Entity place = entity("Place");
    Entity organisation = entity("Organisation");
    Entity tagClass = entity("TagClass");
    Entity tag = entity("Tag");
    Entity person = entity("Person");
    Entity forum = entity("Forum");
    Entity post = message("Post");
    Entity comment = message("Comment");

    nodes(
        place,
        "id name url type=city,country,continent",
        new Link("isPartOf", "place_isPartOf_place", "IS_PART_OF", place, false));
    nodes(
        organisation,
        "id type=company,university name url",
        new Link("place", "organisation_isLocatedIn_place", "IS_LOCATED_IN", place, true));
    nodes(
        tagClass,
        "id name url",
        new Link(
            "isSubclassOf", "tagclass_isSubclassOf_tagclass", "IS_SUBCLASS_OF", tagClass, false));
    nodes(
        tag,
        "id name url",
        new Link("hasType", "tag_hasType_tagclass", "HAS_TYPE", tagClass, true));
    persons(person, new Link("place", "person_isLocatedIn_place", "IS_LOCATED_IN", place, true));
    nodes(
        forum,
        "id title creationDate",
        new Link("moderator", "forum_hasModerator_person", "HAS_MODERATOR", person, true));
    nodes(
        post,
        "id imageFile creationDate locationIP browserUsed language content length",
        new Link("creator", "post_hasCreator_person", "HAS_CREATOR", person, true),
        new Link("Forum.id", "forum_containerOf_post", "CONTAINED_IN", forum, true),
        new Link("place", "post_isLocatedIn_place", "IS_LOCATED_IN", place, true));
    nodes(
        comment,
        "id creationDate locationIP browserUsed content length",
        new Link("creator", "comment_hasCreator_person", "HAS_CREATOR", person, true),
        new Link("place", "comment_isLocatedIn_place", "IS_LOCATED_IN", place, true),
        new Link("replyOfPost", "comment_replyOf_post", "REPLY_OF", post, false),
        new Link("replyOfComment", "comment_replyOf_comment", "REPLY_OF", comment, false));
    requireLinks(comment, "REPLY_OF", comment, "Name the post or comment that it replies to");

    edges("person_knows_person", person, "KNOWS", person, "creationDate");
    edges("person_likes_post", person, "LIKES", post, "creationDate");
    edges("person_likes_comment", person, "LIKES", comment, "creationDate");
    edges("person_hasInterest_tag", person, "HAS_INTEREST", tag);
    edges("person_studyAt_organisation", person, "STUDY_AT", organisation, "classYear");
    edges("person_workAt_organisation", person, "WORK_AT", organisation, "workFrom");
    edges("forum_hasMember_person", forum, "HAS_MEMBER", person, "joinDate");
    edges("forum_hasTag_tag", forum, "HAS_TAG", tag);
    edges("post_hasTag_tag", post, "HAS_TAG", tag);
    edges("comment_hasTag_tag", comment, "HAS_TAG", tag);
  }

  @Override
  public Format format() {
    return GraphFiles.FORMAT;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void run(FileLoad files) {
    steps.forEach(step -> step.accept(files));
  }

  private Entity entity(String label) {
    return new Entity(label, new NodeKind(schema.table(label), null));
  }

  private Entity message(String label) {
    NodeTable messages = schema.table("Message");
    return new Entity(label, new NodeKind(messages, messages.label(label)));
  }

  private void persons(Entity person, Link city) {
    String columns = "id firstName lastName gender birthday creationDate locationIP browserUsed";
    var languages = new Field.Value("language", person.kind().table().property("speaks"));
    var emails = new Field.Value("email", person.kind().table().property("email"));
    if (graph.mergesLists()) {
      nodes(person, columns, List.of(city), List.of(languages, emails));
    } else {
      nodes(person, columns, city);
      lists("person_speaks_language", person, languages);
      lists("person_email_emailaddress", person, emails);
    }
  }

  private void nodes(Entity entity, String columns, Link... links) {
    nodes(entity, columns, List.of(links), List.of());
  }

  private void nodes(Entity entity, String columns, List<Link> links, List<Field> last) {
    List<Field> fields = new ArrayList<>();
    Stream.of(columns.split(" ", -1)).forEach(c -> fields.add(field(entity.kind().table(), c)));
    if (graph.mergesLinks()) {
      links.forEach(link -> fields.add(linkColumn(entity, link)));
    }
    fields.addAll(last);
    List<Path> parts = parts(entity.fileName());
    steps.add(files -> files.nodes(parts, entity.kind(), fields));
    if (!graph.mergesLinks()) {
      links.forEach(link -> linkFile(entity, link));
    }
  }

  /** A column named after its property, with any list of allowed values after {@code =}. */
  static Field field(NodeTable table, String column) {
    String[] words = column.split("[=,]", -1);
    return words.length == 1
        ? new Field.Value(column, table.property(column))
        : new Field.Choice(
            words[0], table.property(words[0]), List.of(words).subList(1, words.length));
  }

  private Field linkColumn(Entity source, Link link) {
    Relation relation = relation(source, link.type(), link.target());
    return new Field.Link(link.column(), relation, link.target().kind(), link.required());
  }

  private void linkFile(Entity source, Link link) {
    edges(link.file(), source, link.type(), link.target());
    if (link.required()) {
      requireLinks(source, link.type(), link.target(), "Add its row to " + link.file());
    }
  }

  private void requireLinks(Entity source, String type, Entity target, String remedy) {
    Relation relation = relation(source, type, target);
    steps.add(files -> files.requireLinks(source.kind(), relation, remedy));
  }

  private void edges(String table, Entity source, String type, Entity target, String... columns) {
    Relation relation = relation(source, type, target);
    // A file's name gives the order of its columns, which forum_containerOf_post has backwards.
    int sourceColumn = table.startsWith(source.fileName() + "_") ? 0 : 1;
    Field.End from = source.end(sourceColumn);
    Field.End to = target.end(1 - sourceColumn);
    List<Field> fields = new ArrayList<>(sourceColumn == 0 ? List.of(from, to) : List.of(to, from));
    Stream.of(columns).forEach(name -> fields.add(new Field.Value(name, relation.property(name))));
    List<Path> parts = parts(table);
    steps.add(files -> files.edges(parts, relation, from, to, fields));
  }

  private void lists(String table, Entity owner, Field.Value item) {
    List<Path> parts = parts(table);
    steps.add(files -> files.lists(parts, owner.end(0), item));
  }

  private Relation relation(Entity source, String type, Entity target) {
    return schema.relation(source.kind().table().name(), type, target.kind().table().name());
  }

  private List<Path> parts(String table) {
    List<Path> parts = graph.parts(table);
    bytes += parts.stream().mapToLong(part -> part.toFile().length()).sum();
    return parts;
  }
}
