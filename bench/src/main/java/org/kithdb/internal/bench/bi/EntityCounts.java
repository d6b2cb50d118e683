package org.kithdb.internal.bench.bi;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.kithdb.ReadTx;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Schema;
import org.kithdb.schema.Table;

/** Counts the rows that the merged layout's dynamic tables would have. */
public final class EntityCounts {
  private EntityCounts() {}

  /** The counts by the tables' names, in order of name. */
  public static Map<String, Long> of(ReadTx tx) {
    Schema schema = tx.schema();
    var counts = new TreeMap<String, Long>();
    BiConsumer<String, Table> count = (name, table) -> counts.put(name, (long) tx.count(table));
    count.accept("Person", schema.table("Person"));
    count.accept("Forum", schema.table("Forum"));
    count.accept("Forum_hasMember_Person", schema.relation("Forum", "HAS_MEMBER", "Person"));
    count.accept("Forum_hasTag_Tag", schema.relation("Forum", "HAS_TAG", "Tag"));
    count.accept("Person_hasInterest_Tag", schema.relation("Person", "HAS_INTEREST", "Tag"));
    count.accept("Person_knows_Person", schema.relation("Person", "KNOWS", "Person"));
    count.accept(
        "Person_studyAt_University", schema.relation("Person", "STUDY_AT", "Organisation"));
    count.accept("Person_workAt_Company", schema.relation("Person", "WORK_AT", "Organisation"));
    countMessages(tx, "Post", counts);
    countMessages(tx, "Comment", counts);
    return counts;
  }

  private static void countMessages(ReadTx tx, String kind, Map<String, Long> counts) {
    NodeTable table = tx.schema().table("Message");
    Label label = table.label(kind);
    Adjacency tagsOf = tx.schema().relation("Message", "HAS_TAG", "Tag").out();
    Adjacency likesOf = tx.schema().relation("Person", "LIKES", "Message").in();
    long messages = 0;
    long tags = 0;
    long likes = 0;
    for (int message = 0, limit = tx.rowLimit(table); message < limit; message++) {
      if (tx.hasLabel(label, message)) {
        messages++;
        tags += tx.degree(tagsOf, message);
        likes += tx.degree(likesOf, message);
      }
    }
    counts.put(kind, messages);
    counts.put(kind + "_hasTag_Tag", tags);
    counts.put("Person_likes_" + kind, likes);
  }
}
