package org.kithdb.internal.bench.model;

import static java.lang.Integer.parseInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.kithdb.internal.bench.model.Graph.Named;
import org.kithdb.internal.snb.interactive.Ins1;
import org.kithdb.internal.snb.interactive.Ins2;
import org.kithdb.internal.snb.interactive.Ins3;
import org.kithdb.internal.snb.interactive.Ins4;
import org.kithdb.internal.snb.interactive.Ins5;
import org.kithdb.internal.snb.interactive.Ins6;
import org.kithdb.internal.snb.interactive.Ins7;
import org.kithdb.internal.snb.interactive.Ins8;

/** Reads the generator's layout (CsvCompositeMergeForeign, in milliseconds) without the loader. */
final class GraphFiles {
  private final Path folder;
  private final Graph graph = new Graph();

  private GraphFiles(Path folder) {
    this.folder = folder;
  }

  static Graph read(Path folder) {
    var files = new GraphFiles(folder);
    files.readStatic();
    files.readPersons();
    files.readForums();
    files.readMessages();
    return files.graph;
  }

  private void readStatic() {
    rows("static/place").forEach(r -> graph.places.put(id(r[0]), new Named(r[1], id(r[4]))));
    rows("static/organisation")
        .forEach(r -> graph.organisations.put(id(r[0]), new Named(r[2], id(r[4]))));
    rows("static/tag").forEach(r -> graph.tags.put(id(r[0]), new Named(r[1], id(r[3]))));
    rows("static/tagclass").forEach(r -> graph.tagClasses.put(id(r[0]), new Named(r[1], id(r[3]))));
  }

  private void readPersons() {
    var interests = tags("dynamic/person_hasInterest_tag");
    var studies = organisations("dynamic/person_studyAt_organisation");
    var jobs = organisations("dynamic/person_workAt_organisation");
    insert(
        "dynamic/person",
        r ->
            new Ins1.Parameters(
                id(r[0]),
                r[1],
                r[2],
                r[3],
                id(r[4]),
                id(r[5]),
                r[6],
                r[7],
                id(r[8]),
                list(r[9]),
                list(r[10]),
                interests.apply(r[0]),
                studies.apply(r[0]),
                jobs.apply(r[0])));
    insert("dynamic/person_knows_person", r -> new Ins8.Parameters(id(r[0]), id(r[1]), id(r[2])));
  }

  private void readForums() {
    var tags = tags("dynamic/forum_hasTag_tag");
    insert(
        "dynamic/forum",
        r -> new Ins4.Parameters(id(r[0]), r[1], id(r[2]), id(r[3]), tags.apply(r[0])));
    insert(
        "dynamic/forum_hasMember_person", r -> new Ins5.Parameters(id(r[0]), id(r[1]), id(r[2])));
  }

  private void readMessages() {
    var postTags = tags("dynamic/post_hasTag_tag");
    var commentTags = tags("dynamic/comment_hasTag_tag");
    insert(
        "dynamic/post",
        r ->
            new Ins6.Parameters(
                id(r[0]),
                r[1],
                id(r[2]),
                r[3],
                r[4],
                r[5],
                r[6],
                parseInt(r[7]),
                id(r[8]),
                id(r[9]),
                id(r[10]),
                postTags.apply(r[0])));
    insert(
        "dynamic/comment",
        r ->
            new Ins7.Parameters(
                id(r[0]),
                id(r[1]),
                r[2],
                r[3],
                r[4],
                parseInt(r[5]),
                id(r[6]),
                id(r[7]),
                id(r[8]),
                id(r[9]),
                commentTags.apply(r[0])));
    insert("dynamic/person_likes_post", r -> new Ins2.Parameters(id(r[0]), id(r[1]), id(r[2])));
    insert("dynamic/person_likes_comment", r -> new Ins3.Parameters(id(r[0]), id(r[1]), id(r[2])));
  }

  private void insert(String table, Function<String[], Record> update) {
    rows(table).map(update).forEach(graph::insert);
  }

  private Function<String, List<Long>> tags(String table) {
    return byOwner(table, r -> id(r[1]));
  }

  private Function<String, List<Ins1.Organization>> organisations(String table) {
    return byOwner(table, r -> new Ins1.Organization(id(r[1]), parseInt(r[2])));
  }

  private <T> Function<String, List<T>> byOwner(String table, Function<String[], T> value) {
    Map<String, List<T>> values =
        rows(table).collect(groupingBy(r -> r[0], mapping(value, toList())));
    return owner -> values.getOrDefault(owner, List.of());
  }

  private Stream<String[]> rows(String table) {
    try {
      List<String> lines = Files.readAllLines(folder.resolve(table + "_0_0.csv"));
      return lines.stream().skip(1).map(line -> line.split("\\|", -1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An id or a date. */
  private static long id(String text) {
    return text.isEmpty() ? Graph.NONE : Long.parseLong(text);
  }

  private static List<String> list(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(";"));
  }
}
