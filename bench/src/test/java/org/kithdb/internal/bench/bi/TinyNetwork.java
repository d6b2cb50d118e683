package org.kithdb.internal.bench.bi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/**
 * A BI data set in the merged layout, small enough to follow by hand.
 *
 * <pre>
 * forum               moderator  threads, as message(author)
 * 10 Wall of Ann      1          100(2) - 101(3)
 * 11 Album 0 of Ann   1          110(1)
 * 12 Wallpaper group  1          120(2) - 121(1) - 122(3) - 123(2)
 *                                       \ 124(3)
 * </pre>
 */
final class TinyNetwork {
  static final String TIME = "2012-01-01T00:00:00.000+00:00";
  static final LocalDate DAY = LocalDate.of(2012, 11, 29);

  /** In rows, @ stands for a time. */
  private static final String SNAPSHOT =
      """
      static/Place id|name|url|type|PartOfPlaceId
      1|Peru|u|Country|
      2|Lima|u|City|1

      static/Organisation id|type|name|url|LocationPlaceId
      1|Company|Mill|u|1

      static/TagClass id|name|url|SubclassOfTagClassId
      1|Thing|u|

      static/Tag id|name|url|TypeTagClassId
      1|Tea|u|1

      dynamic/Person creationDate|id|firstName|lastName|gender|birthday|locationIP|browserUsed|\
      LocationCityId|language|email
      @|1|Ann|A|female|1990-01-01|ip|Firefox|2|es;en|a
      @|2|Bo|B|male|1990-01-01|ip|Firefox|2|es|b
      @|3|Cy|C|male|1990-01-01|ip|Firefox|2|es|c

      dynamic/Forum creationDate|id|title|ModeratorPersonId
      @|10|Wall of Ann|1
      @|11|Album 0 of Ann|1
      @|12|Wallpaper group|1

      dynamic/Post creationDate|id|imageFile|locationIP|browserUsed|language|content|length|\
      CreatorPersonId|ContainerForumId|LocationCountryId
      @|100||ip|Firefox|es|"a|\\"b\\" \\\\"|7|2|10|1
      @|110|photo.jpg|ip|Firefox||""|0|1|11|1
      @|120||ip|Firefox|es|hi|2|2|12|1

      dynamic/Comment creationDate|id|locationIP|browserUsed|content|length|CreatorPersonId|\
      LocationCountryId|ParentPostId|ParentCommentId
      @|101|ip|Firefox|ok|2|3|1|100|
      @|121|ip|Firefox|ok|2|1|1|120|
      @|122|ip|Firefox|ok|2|3|1||121
      @|123|ip|Firefox|ok|2|2|1||122
      @|124|ip|Firefox|ok|2|3|1|120|

      dynamic/Person_knows_Person creationDate|Person1Id|Person2Id
      @|1|2
      @|2|3

      dynamic/Person_likes_Post creationDate|PersonId|PostId
      @|3|120

      dynamic/Person_likes_Comment creationDate|PersonId|CommentId
      @|2|122

      dynamic/Person_hasInterest_Tag creationDate|PersonId|TagId
      @|1|1

      dynamic/Person_studyAt_University creationDate|PersonId|UniversityId|classYear

      dynamic/Person_workAt_Company creationDate|PersonId|CompanyId|workFrom
      @|1|1|2010

      dynamic/Forum_hasMember_Person creationDate|ForumId|PersonId
      @|10|2
      @|12|2

      dynamic/Forum_hasTag_Tag creationDate|ForumId|TagId
      @|12|1

      dynamic/Post_hasTag_Tag creationDate|PostId|TagId
      @|120|1

      dynamic/Comment_hasTag_Tag creationDate|CommentId|TagId
      @|123|1
      """;

  private final Path folder;

  /** Writes the snapshot as LDBC's downloads have it. */
  TinyNetwork(Path data) throws IOException {
    folder = data.resolve("graphs/csv/bi/composite-merged-fk");
    for (String table : SNAPSHOT.split("\n\n", -1)) {
      String[] nameAndText = table.split(" ", 2);
      write("initial_snapshot/" + nameAndText[0], nameAndText[1]);
    }
  }

  void insert(String table, List<String> rows) throws IOException {
    Path loaded = folder.resolve("initial_snapshot/dynamic/" + table + "/part-0.csv");
    String header = Files.readAllLines(loaded).getFirst();
    write(batch("inserts", table), header + "\n" + String.join("\n", rows));
  }

  void delete(String table, String header, String keys) throws IOException {
    write(batch("deletes", table), "deletionDate|%s\n@|%s\n".formatted(header, keys));
  }

  private static String batch(String kind, String table) {
    return "%s/dynamic/%s/batch_id=%s".formatted(kind, table, DAY);
  }

  private void write(String table, String text) throws IOException {
    Path parent = Files.createDirectories(folder.resolve(table));
    Files.writeString(parent.resolve("part-0.csv"), text.replace("@", TIME));
    Files.writeString(parent.resolve(".part-0.csv.crc"), "crc");
    Files.writeString(parent.resolve("_SUCCESS"), "");
  }
}
