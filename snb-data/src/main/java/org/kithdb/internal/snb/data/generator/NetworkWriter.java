package org.kithdb.internal.snb.data.generator;

import static org.kithdb.internal.snb.data.generator.Timeline.isLoaded;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Writes each event to the graph's files or to an update stream, as its time decides. */
final class NetworkWriter implements Events, AutoCloseable {
  private enum Table {
    PERSON(
        "person",
        "id|firstName|lastName|gender|birthday|creationDate|locationIP|browserUsed|place"
            + "|language|email"),
    INTEREST("person_hasInterest_tag", "Person.id|Tag.id"),
    STUDY("person_studyAt_organisation", "Person.id|Organisation.id|classYear"),
    WORK("person_workAt_organisation", "Person.id|Organisation.id|workFrom"),
    KNOWS("person_knows_person", "Person.id|Person.id|creationDate"),
    FORUM("forum", "id|title|creationDate|moderator"),
    FORUM_TAG("forum_hasTag_tag", "Forum.id|Tag.id"),
    MEMBER("forum_hasMember_person", "Forum.id|Person.id|joinDate"),
    POST(
        "post",
        "id|imageFile|creationDate|locationIP|browserUsed|language|content|length|creator"
            + "|Forum.id|place"),
    POST_TAG("post_hasTag_tag", "Post.id|Tag.id"),
    POST_LIKE("person_likes_post", "Person.id|Post.id|creationDate"),
    COMMENT(
        "comment",
        "id|creationDate|locationIP|browserUsed|content|length|creator|place|replyOfPost"
            + "|replyOfComment"),
    COMMENT_TAG("comment_hasTag_tag", "Comment.id|Tag.id"),
    COMMENT_LIKE("person_likes_comment", "Person.id|Comment.id|creationDate");

    final String file;
    final String header;

    Table(String name, String header) {
      this.file = "dynamic/" + name + "_0_0.csv";
      this.header = header;
    }
  }

  private static final int ADD_PERSON = 1;
  private static final int ADD_POST_LIKE = 2;
  private static final int ADD_COMMENT_LIKE = 3;
  private static final int ADD_FORUM = 4;
  private static final int ADD_MEMBER = 5;
  private static final int ADD_POST = 6;
  private static final int ADD_COMMENT = 7;
  private static final int ADD_FRIENDSHIP = 8;

  private final Path folder;
  private final Map<Table, TextFile> tables = new EnumMap<>(Table.class);
  private final UpdateStream persons;
  private final UpdateStream updates;

  NetworkWriter(Path folder, double scale) {
    this.folder = folder;
    persons = new UpdateStream(folder.resolve("updateStream_0_0_person.csv"), 1 + (int) scale / 10);
    updates =
        new UpdateStream(
            folder.resolve("updateStream_0_0_forum.csv"), (int) Math.clamp(32 * scale, 1, 4096));
  }

  @Override
  public void person(Person person, Profile profile) {
    long id = person.id();
    List<Object> columns =
        List.of(
            id,
            profile.firstName(),
            profile.lastName(),
            profile.gender(),
            profile.birthday().toEpochDay() * Timeline.DAY,
            person.created(),
            person.ip(),
            person.browser(),
            profile.city(),
            profile.languages(),
            profile.emails());
    if (isLoaded(person.created())) {
      table(Table.PERSON).row(columns.toArray());
      tags(Table.INTEREST, id, profile.interests());
      profile.studies().forEach(s -> table(Table.STUDY).row(id, s.organisation(), s.year()));
      profile.jobs().forEach(s -> table(Table.WORK).row(id, s.organisation(), s.year()));
    } else {
      Object[] fields = append(columns, profile.interests(), profile.studies(), profile.jobs());
      persons.add(person.created(), 0, ADD_PERSON, fields);
    }
  }

  @Override
  public void friendship(Person person, Tie friend) {
    long one = person.id();
    long other = friend.person().id();
    Object[] row = {Math.min(one, other), Math.max(one, other), friend.since()};
    long both = Math.max(person.created(), friend.person().created());
    edge(Table.KNOWS, friend.since(), both, ADD_FRIENDSHIP, row);
  }

  @Override
  public void forum(Forum forum) {
    Person moderator = forum.moderator();
    List<Object> columns = List.of(forum.id(), forum.title(), forum.created(), moderator.id());
    if (isLoaded(forum.created())) {
      table(Table.FORUM).row(columns.toArray());
      tags(Table.FORUM_TAG, forum.id(), forum.tags());
    } else {
      updates.add(forum.created(), moderator.created(), ADD_FORUM, append(columns, forum.tags()));
    }
  }

  @Override
  public void membership(Forum forum, Tie member) {
    Object[] row = {forum.id(), member.person().id(), member.since()};
    edge(Table.MEMBER, member.since(), member.person().created(), ADD_MEMBER, row);
  }

  @Override
  public void like(Person person, Message message, long time) {
    Object[] row = {person.id(), message.id(), time};
    if (message.isPost()) {
      edge(Table.POST_LIKE, time, person.created(), ADD_POST_LIKE, row);
    } else {
      edge(Table.COMMENT_LIKE, time, person.created(), ADD_COMMENT_LIKE, row);
    }
  }

  @Override
  public void message(Message message) {
    Message parent = message.parent();
    List<Object> columns = parent == null ? postColumns(message) : commentColumns(message, parent);
    if (isLoaded(message.created())) {
      table(message.isPost() ? Table.POST : Table.COMMENT).row(columns.toArray());
      tags(message.isPost() ? Table.POST_TAG : Table.COMMENT_TAG, message.id(), message.tags());
    } else {
      int type = message.isPost() ? ADD_POST : ADD_COMMENT;
      long author = message.author().created();
      updates.add(message.created(), author, type, append(columns, message.tags()));
    }
  }

  /** Completes the files, once every event has been heard. */
  void finish() throws IOException {
    List.of(Table.values()).forEach(this::table);
    persons.write();
    updates.write();
    var times = new LongSummaryStatistics();
    times.combine(persons.times());
    times.combine(updates.times());
    long interleave = Math.max(1, (times.getMax() - times.getMin()) / times.getCount());
    TextFile.write(
        folder.resolve("updateStream.properties"),
        """
        ldbc.snb.interactive.gct_delta_duration:%s
        ldbc.snb.interactive.min_write_event_start_time:%s
        ldbc.snb.interactive.max_write_event_start_time:%s
        ldbc.snb.interactive.update_interleave:%s
        ldbc.snb.interactive.num_events:%s
        """
            .formatted(Timeline.GAP, times.getMin(), times.getMax(), interleave, times.getCount()));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(tables.values().toArray(TextFile[]::new));
  }

  private static List<Object> postColumns(Message post) {
    return List.of(
        post.id(),
        post.imageFile(),
        post.created(),
        post.author().ip(),
        post.author().browser(),
        post.language(),
        post.content(),
        post.length(),
        post.author().id(),
        post.forum().id(),
        post.country());
  }

  private static List<Object> commentColumns(Message comment, Message parent) {
    String none = isLoaded(comment.created()) ? "" : "-1";
    return List.of(
        comment.id(),
        comment.created(),
        comment.author().ip(),
        comment.author().browser(),
        comment.content(),
        comment.length(),
        comment.author().id(),
        comment.country(),
        parent.isPost() ? parent.id() : none,
        parent.isPost() ? none : parent.id());
  }

  private void edge(Table table, long time, long dependencyTime, int type, Object[] row) {
    if (isLoaded(time)) {
      table(table).row(row);
    } else {
      updates.add(time, dependencyTime, type, row);
    }
  }

  private void tags(Table table, long id, List<Integer> tags) {
    tags.forEach(tag -> table(table).row(id, tag));
  }

  private TextFile table(Table table) {
    TextFile file = tables.get(table);
    if (file == null) {
      file = new TextFile(folder.resolve(table.file));
      file.row(table.header);
      tables.put(table, file);
    }
    return file;
  }

  private static Object[] append(List<Object> columns, Object... more) {
    Object[] all = columns.toArray(new Object[columns.size() + more.length]);
    System.arraycopy(more, 0, all, columns.size(), more.length);
    return all;
  }
}
