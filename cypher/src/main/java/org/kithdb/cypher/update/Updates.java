package org.kithdb.cypher.update;

import org.kithdb.cypher.ast.Step;
import org.kithdb.cypher.runtime.Compiler;
import org.kithdb.cypher.runtime.Stage;

public final class Updates {
  private Updates() {}

  public static Stage compile(Step.Update step, Compiler compiler) {
    throw new UnsupportedOperationException();
  }
}
