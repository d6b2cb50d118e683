package org.kithdb.internal.cypher.procedure;

import java.util.List;
import java.util.stream.Stream;
import org.kithdb.internal.cypher.ast.Callable;

/** The list of the procedures that every database has. */
public final class BuiltInProcedures {
  public static final List<Callable> ALL =
      Stream.of(
              DatabaseProcedures.all(),
              PropertyTypes.all(),
              SchemaGraph.all(),
              MetaProcedures.all(),
              IndexProcedures.all(),
              CreateProcedures.all(),
              MergeProcedures.all(),
              NodeMerge.all(),
              PathProcedures.all())
          .flatMap(List::stream)
          .toList();

  private BuiltInProcedures() {}
}
