package org.kithdb.internal.cypher.apoc;

import java.util.List;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.routine.Routine;

/** The list of APOC's functions. */
public final class Apoc {
  private Apoc() {}

  public static List<Routine> functions() {
    return Stream.of(
            CollectionFunctions.all(),
            SetFunctions.all(),
            MapFunctions.all(),
            TextFunctions.all(),
            RegexFunctions.all(),
            EncodingFunctions.all(),
            Json.all(),
            EntityFunctions.all(),
            PathFunctions.all(),
            TypeNames.all())
        .flatMap(List::stream)
        .toList();
  }
}
