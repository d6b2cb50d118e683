package org.kithdb.cypher.call;

import java.util.List;
import org.kithdb.cypher.ast.Callable;
import org.kithdb.cypher.ast.Step;
import org.kithdb.cypher.runtime.Compiler;
import org.kithdb.cypher.runtime.Stage;
import org.kithdb.procedure.Procedure;

public final class Calls {
  private Calls() {}

  public static Stage compile(Step.Call step, Compiler compiler) {
    throw new UnsupportedOperationException();
  }

  public static List<Callable> builtIn() {
    return List.of();
  }

  public static Callable adapt(Procedure<?, ?> procedure) {
    throw new UnsupportedOperationException();
  }
}
