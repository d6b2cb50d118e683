package org.kithdb.snb.bi;

import java.util.List;
import java.util.stream.Stream;
import org.kithdb.schema.Declaration;

/** The lists and counts that only the BI reads rely on. Every batch keeps them up to date. */
public final class BiDerivedData {
  private BiDerivedData() {}

  /** They build on the Interactive workload's. */
  public static List<Declaration> declarations() {
    return Stream.of(forScans(), forTags(), forFriendships()).flatMap(List::stream).toList();
  }

  private static List<Declaration> forScans() {
    return List.of();
  }

  private static List<Declaration> forTags() {
    return List.of();
  }

  private static List<Declaration> forFriendships() {
    return List.of();
  }
}
