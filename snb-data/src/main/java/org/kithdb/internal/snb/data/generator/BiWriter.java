package org.kithdb.internal.snb.data.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.kithdb.internal.snb.data.generator.Fates.Fate;

/**
 * Writes the layout composite-merged-fk: each event to the initial snapshot or to a day's inserts,
 * and its end to a day's deletes.
 */
final class BiWriter implements Events, AutoCloseable {
  /** The name of a table's one file. */
  static final String PART = "part-00000.csv";

  /** A row has a date, then the key, which is all that a delete needs, then the other columns. */
  private enum Table {
    PERSON(
        "Person",
        "id",
        "|firstName|lastName|gender|birthday|locationIP|browserUsed|LocationCityId|language|email"),
    INTEREST("Person_hasInterest_Tag", "PersonId|TagId", ""),
    STUDY("Person_studyAt_University", "PersonId|UniversityId", "|classYear"),
    WORK("Person_workAt_Company", "PersonId|CompanyId", "|workFrom"),
    KNOWS("Person_knows_Person", "Person1Id|Person2Id", ""),
    FORUM("Forum", "id", "|title|ModeratorPersonId"),
    FORUM_TAG("Forum_hasTag_Tag", "ForumId|TagId", ""),
    MEMBER("Forum_hasMember_Person", "ForumId|PersonId", ""),
    POST(
        "Post",
        "id",
        "|imageFile|locationIP|browserUsed|language|content|length|CreatorPersonId"
            + "|ContainerForumId|LocationCountryId"),
    POST_TAG("Post_hasTag_Tag", "PostId|TagId", ""),
    POST_LIKE("Person_likes_Post", "PersonId|PostId", ""),
    COMMENT(
        "Comment",
        "id",
        "|locationIP|browserUsed|content|length|CreatorPersonId|LocationCountryId|ParentPostId"
            + "|ParentCommentId"),
    COMMENT_TAG("Comment_hasTag_Tag", "CommentId|TagId", ""),
    COMMENT_LIKE("Person_likes_Comment", "PersonId|CommentId", "");

    final String folder;
    final String key;
    final String rest;

    Table(String folder, String key, String rest) {
      this.folder = folder;
      this.key = key;
      this.rest = rest;
    }
  }

  private enum Section {
    SNAPSHOT,
    INSERTS,
    DELETES
  }

  private record Part(Section section, Table table, long midnight) {}

  private final Path data;
  private final Fates fates;
  private final Map<Part, TextFile> files = new HashMap<>();

  BiWriter(Path data, Fates fates) {
    this.data = data;
    this.fates = fates;
  }

  @Override
  public void person(Person person, Profile profile) {
    long id = person.id();
    Rows rows = new Rows(fates.of(person));
    rows.insert(
        Table.PERSON,
        id,
        profile.firstName(),
        profile.lastName(),
        profile.gender(),
        profile.birthday(),
        person.ip(),
        person.browser(),
        profile.city(),
        profile.languages(),
        profile.emails());
    rows.tags(Table.INTEREST, id, profile.interests());
    profile.studies().forEach(s -> rows.insert(Table.STUDY, id, s.organisation(), s.year()));
    profile.jobs().forEach(s -> rows.insert(Table.WORK, id, s.organisation(), s.year()));
    rows.delete(Table.PERSON, id);
  }

  @Override
  public void friendship(Person person, Tie friend) {
    long one = person.id();
    long other = friend.person().id();
    new Rows(fates.ofFriendship(person, friend))
        .edge(Table.KNOWS, Math.min(one, other), Math.max(one, other));
  }

  @Override
  public void forum(Forum forum) {
    Rows rows = new Rows(fates.of(forum));
    rows.insert(Table.FORUM, forum.id(), forum.title(), forum.moderator().id());
    rows.tags(Table.FORUM_TAG, forum.id(), forum.tags());
    rows.delete(Table.FORUM, forum.id());
  }

  @Override
  public void membership(Forum forum, Tie member) {
    new Rows(fates.ofMembership(forum, member))
        .edge(Table.MEMBER, forum.id(), member.person().id());
  }

  @Override
  public void like(Person person, Message message, long time) {
    new Rows(fates.ofLike(message, new Tie(person, time)))
        .edge(message.isPost() ? Table.POST_LIKE : Table.COMMENT_LIKE, person.id(), message.id());
  }

  @Override
  public void message(Message message) {
    Message parent = message.parent();
    Table table = parent == null ? Table.POST : Table.COMMENT;
    Rows rows = new Rows(fates.of(message));
    rows.insert(table, parent == null ? postColumns(message) : commentColumns(message, parent));
    rows.tags(parent == null ? Table.POST_TAG : Table.COMMENT_TAG, message.id(), message.tags());
    rows.delete(table, message.id());
  }

  /** Adds the tables and folders that got no rows, once every event has been heard. */
  void finish() throws IOException {
    Files.createDirectories(data.resolve("inserts/dynamic"));
    Files.createDirectories(data.resolve("deletes/dynamic"));
    List.of(Table.values()).forEach(table -> file(new Part(Section.SNAPSHOT, table, 0)));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.values().toArray(TextFile[]::new));
  }

  private static Object[] postColumns(Message post) {
    return new Object[] {
      post.id(),
      post.imageFile(),
      post.author().ip(),
      post.author().browser(),
      post.language(),
      quoted(post.content()),
      post.length(),
      post.author().id(),
      post.forum().id(),
      post.country()
    };
  }

  private static Object[] commentColumns(Message comment, Message parent) {
    return new Object[] {
      comment.id(),
      comment.author().ip(),
      comment.author().browser(),
      quoted(comment.content()),
      comment.length(),
      comment.author().id(),
      comment.country(),
      parent.isPost() ? parent.id() : "",
      parent.isPost() ? "" : parent.id()
    };
  }

  private static String quoted(String text) {
    return text.contains("\"")
        ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
        : text;
  }

  private TextFile file(Part part) {
    return files.computeIfAbsent(part, this::open);
  }

  private TextFile open(Part part) {
    Table table = part.table();
    String batch = table.folder + "/batch_id=" + Timeline.date(part.midnight());
    String folder =
        switch (part.section()) {
          case SNAPSHOT -> "initial_snapshot/dynamic/" + table.folder;
          case INSERTS -> "inserts/dynamic/" + batch;
          case DELETES -> "deletes/dynamic/" + batch;
        };
    var file = new TextFile(data.resolve(folder).resolve(PART));
    file.row(
        part.section() == Section.DELETES
            ? "deletionDate|" + table.key
            : "creationDate|" + table.key + table.rest);
    return file;
  }

  /** The rows of one node or edge, as far as its fate allows them. */
  private final class Rows {
    private final Fate fate;
    private final String created;

    Rows(Fate fate) {
      this.fate = fate;
      this.created = Timeline.dateTime(fate.created());
    }

    void insert(Table table, Object... cells) {
      if (fate.created() < Timeline.FIRST_BATCH) {
        write(new Part(Section.SNAPSHOT, table, 0), created, cells);
      } else if (fate.happens()) {
        long day = Timeline.midnightBefore(fate.created());
        write(new Part(Section.INSERTS, table, day), created, cells);
      }
    }

    void delete(Table table, Object... key) {
      if (fate.hasDelete()) {
        long day = Timeline.midnightBefore(fate.deleted());
        write(new Part(Section.DELETES, table, day), Timeline.dateTime(fate.deleted()), key);
      }
    }

    void tags(Table table, long id, List<Integer> tags) {
      tags.forEach(tag -> insert(table, id, tag));
    }

    void edge(Table table, long source, long target) {
      insert(table, source, target);
      delete(table, source, target);
    }

    private void write(Part part, String time, Object[] cells) {
      List<Object> row = new ArrayList<>(cells.length + 1);
      row.add(time);
      Collections.addAll(row, cells);
      file(part).row(row.toArray());
    }
  }
}
