package org.kithdb.internal.snb.data;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.kithdb.internal.loader.TestFiles;

/** A generated graph's files in memory, to be rewritten in other layouts or spoiled. */
final class Tables {
  /** Table, column, and the name and header of the file that the column becomes. */
  private static final String LINKS =
      """
      static/place isPartOf place_isPartOf_place Place.id|Place.id
      static/organisation place organisation_isLocatedIn_place Organisation.id|Place.id
      static/tagclass isSubclassOf tagclass_isSubclassOf_tagclass TagClass.id|TagClass.id
      static/tag hasType tag_hasType_tagclass Tag.id|TagClass.id
      dynamic/person place person_isLocatedIn_place Person.id|Place.id
      dynamic/forum moderator forum_hasModerator_person Forum.id|Person.id
      dynamic/post creator post_hasCreator_person Post.id|Person.id
      dynamic/post Forum.id forum_containerOf_post Post.id|Forum.id
      dynamic/post place post_isLocatedIn_place Post.id|Place.id
      dynamic/comment creator comment_hasCreator_person Comment.id|Person.id
      dynamic/comment place comment_isLocatedIn_place Comment.id|Place.id
      dynamic/comment replyOfPost comment_replyOf_post Comment.id|Post.id
      dynamic/comment replyOfComment comment_replyOf_comment Comment.id|Comment.id
      """;

  private static final String LISTS =
      """
      dynamic/person language person_speaks_language Person.id|language
      dynamic/person email person_email_emailaddress Person.id|email
      """;

  private static final String TIME = "uuuu-MM-dd'T'HH:mm:ss.SSSZ";
  private static final Map<String, String> DATE_PATTERNS =
      Map.of("birthday", "uuuu-MM-dd", "creationDate", TIME, "joinDate", TIME);

  private final Map<String, List<List<String>>> tables = new TreeMap<>();

  Tables(Path graph) {
    for (String folder : List.of("static", "dynamic")) {
      for (Path file : Folder.entries(graph.resolve(folder))) {
        put(folder + "/" + Folder.name(file).replace("_0_0.csv", ""), TestFiles.cells(file));
      }
    }
  }

  Map<String, List<List<String>>> all() {
    return tables;
  }

  /** A table's lines, the header first. They can be changed. */
  List<List<String>> lines(String table) {
    return tables.get(table);
  }

  String get(String table, int line, String column) {
    return lines(table).get(line - 1).get(lines(table).getFirst().indexOf(column));
  }

  void set(String table, int line, String column, String value) {
    lines(table).get(line - 1).set(lines(table).getFirst().indexOf(column), value);
  }

  Tables withLinkFiles() {
    LINKS.lines().forEach(this::moveColumnToFile);
    String containers = "dynamic/forum_containerOf_post";
    put(containers, lines(containers).stream().map(List::reversed).toList());
    return this;
  }

  Tables withListFiles() {
    LISTS.lines().forEach(this::moveColumnToFile);
    return this;
  }

  Tables withTextDates() {
    for (List<List<String>> lines : tables.values()) {
      DATE_PATTERNS.forEach(
          (name, pattern) -> {
            int column = lines.getFirst().indexOf(name);
            var format = DateTimeFormatter.ofPattern(pattern).withZone(ZoneOffset.UTC);
            for (int i = 1; column >= 0 && i < lines.size(); i++) {
              long millis = Long.parseLong(lines.get(i).get(column));
              lines.get(i).set(column, format.format(Instant.ofEpochMilli(millis)));
            }
          });
    }
    return this;
  }

  Path write(Path graph) {
    return write(graph, List.of(""), UnaryOperator.identity());
  }

  /** Deals each table's rows into a part for each extension, and saves its text as told. */
  Path write(Path graph, List<String> extensions, UnaryOperator<String> save) {
    tables.forEach(
        (table, lines) -> {
          for (int part = 0; part < extensions.size(); part++) {
            List<List<String>> kept = new ArrayList<>(List.of(lines.getFirst()));
            for (int i = 1 + part; i < lines.size(); i += extensions.size()) {
              kept.add(lines.get(i));
            }
            String text =
                kept.stream().map(c -> String.join("|", c) + "\n").collect(Collectors.joining());
            String name = table + "_" + part + "_0.csv" + extensions.get(part);
            TestFiles.write(graph.resolve(name), save.apply(text));
          }
        });
    return graph;
  }

  private void moveColumnToFile(String description) {
    String[] words = description.split(" ", -1);
    List<List<String>> lines = lines(words[0]);
    int column = lines.getFirst().indexOf(words[1]);
    lines.getFirst().remove(column);
    List<List<String>> moved = new ArrayList<>(List.of(List.of(words[3].split("\\|", -1))));
    for (List<String> row : lines.subList(1, lines.size())) {
      for (String value : row.remove(column).split(";", -1)) {
        if (!value.isEmpty()) {
          moved.add(List.of(row.getFirst(), value));
        }
      }
    }
    put(words[0].replaceFirst("/.*", "/") + words[2], moved);
  }

  private void put(String table, List<List<String>> lines) {
    List<List<String>> copy = new ArrayList<>();
    lines.forEach(line -> copy.add(new ArrayList<>(line)));
    tables.put(table, copy);
  }
}
