package org.kithdb.internal.cypher.call;

import java.util.List;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.Step;
import org.kithdb.internal.cypher.procedure.BuiltInProcedures;
import org.kithdb.internal.cypher.runtime.Compiler;
import org.kithdb.internal.cypher.runtime.Stage;
import org.kithdb.procedure.Procedure;

/** Compiles CALL, and supplies what it can call. */
public final class Calls {
  private Calls() {}

  /** The operator of one call. */
  public static Stage compile(Step.Call step, Compiler compiler) {
    return new Calling(step, compiler);
  }

  /** The procedures that every database has, by the names that Neo4j's clients ask for. */
  public static List<Callable> builtIn() {
    return BuiltInProcedures.ALL;
  }

  /** Makes a procedure callable. */
  public static Callable adapt(Procedure<?, ?> procedure) {
    return new RecordProcedure<>(procedure);
  }
}
