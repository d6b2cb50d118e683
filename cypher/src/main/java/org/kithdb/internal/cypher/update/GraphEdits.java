package org.kithdb.internal.cypher.update;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.cypher.ast.Source;
import org.kithdb.internal.cypher.graph.Graph;
import org.kithdb.internal.cypher.runtime.Frame;

/** The changes of CREATE, SET, REMOVE and DELETE, with their checks and counts, for procedures. */
public final class GraphEdits {
  /** What {@link Graph#deleting} keeps of an edge. */
  private static final int BYTES_OF_ENDS = 104;

  /** The call adds its own place to an error. */
  private static final UpdateLocation NOWHERE = new UpdateLocation(new Source(""), new Object());

  private final Frame frame;
  private final Graph graph;

  public GraphEdits(Frame frame) {
    this.frame = frame;
    graph = frame.graph;
  }

  public long createNode(List<String> labels, Map<String, ? extends @Nullable Object> properties) {
    return Creation.createNode(labels, properties, frame, NOWHERE);
  }

  public long createEdge(
      long source, String type, long target, Map<String, ? extends @Nullable Object> properties) {
    graph.requireLive(source);
    graph.requireLive(target);
    long id = Creation.createEdge(source, type, target, frame, NOWHERE);
    setProperties(id, properties);
    return id;
  }

  public void setLabels(long node, Collection<String> labels, boolean present) {
    labels.forEach(label -> Editing.setLabel(node, label, present, frame, NOWHERE));
  }

  /** A null value removes its property. */
  public void setProperties(long id, Map<String, ? extends @Nullable Object> properties) {
    PropertyWrites.setAll(id, properties, frame, NOWHERE);
  }

  /** The properties of a node or an edge, without those that are derived. */
  public Map<String, ? extends @Nullable Object> settable(Object entity) {
    return PropertyWrites.asMap(entity, graph, NOWHERE);
  }

  public void deleteEdge(long edge) {
    frame.budget.hold(BYTES_OF_ENDS);
    delete(edge);
    frame.changes.edgesDeleted++;
  }

  /** Its edges must have been deleted. */
  public void deleteNode(long node) {
    delete(node);
    frame.changes.nodesDeleted++;
  }

  private void delete(long id) {
    graph.deleting(id);
    graph.writer().delete(id);
    graph.wrote();
  }
}
