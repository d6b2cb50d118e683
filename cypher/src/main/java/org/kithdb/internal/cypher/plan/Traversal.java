package org.kithdb.internal.cypher.plan;

import java.util.List;
import java.util.Objects;
import org.kithdb.internal.cypher.ast.Length;
import org.kithdb.internal.cypher.ast.Link;
import org.kithdb.internal.cypher.ast.Variable;

/**
 * A link, followed from one of its ends.
 *
 * @param hopSet the way from {@code from}
 * @param back the way from the other end
 * @param into whether the row has the other end already
 * @param keepsEdge whether anything reads the link's edge variable
 * @param tests what every edge of a chain must pass
 */
public record Traversal(
    Link link,
    Variable from,
    HopSet hopSet,
    HopSet back,
    boolean into,
    boolean keepsEdge,
    List<EdgeTest> tests) {
  public Variable to() {
    return link.otherEnd(from);
  }

  public Length length() {
    return Objects.requireNonNullElse(link.length(), new Length(1, 1));
  }
}
