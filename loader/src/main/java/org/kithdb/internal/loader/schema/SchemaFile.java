package org.kithdb.internal.loader.schema;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.kithdb.error.SchemaException;
import org.kithdb.schema.Declaration;

/** A schema, and the files that fill it, in the YAML that {@code docs/schema.md} describes. */
public final class SchemaFile {
  private final List<Declaration> declarations;
  private final List<NodeInput> nodeInputs;
  private final List<EdgeInput> edgeInputs;
  private final Provenance provenance;

  /** The file and line of each declaration that was read. */
  private final Map<Declaration, String> places;

  /** Describes a file to {@link #write}. */
  public SchemaFile(
      List<Declaration> declarations, List<NodeInput> nodeInputs, List<EdgeInput> edgeInputs) {
    this(declarations, nodeInputs, edgeInputs, Provenance.SCHEMA, Map.of());
  }

  SchemaFile(
      List<Declaration> declarations,
      List<NodeInput> nodeInputs,
      List<EdgeInput> edgeInputs,
      Provenance provenance,
      Map<Declaration, String> places) {
    this.provenance = provenance;
    this.declarations = List.copyOf(declarations);
    this.nodeInputs = List.copyOf(nodeInputs);
    this.edgeInputs = List.copyOf(edgeInputs);
    this.places = Map.copyOf(places);
  }

  /** Describes the file of an export. */
  public static SchemaFile ofExport(
      List<Declaration> declarations, List<NodeInput> nodeInputs, List<EdgeInput> edgeInputs) {
    return new SchemaFile(declarations, nodeInputs, edgeInputs, Provenance.EXPORT, Map.of());
  }

  /**
   * Reads a file. The input files that it lists are resolved against its folder.
   *
   * @throws SchemaException with the file, the line and a remedy, if it is not a schema file
   */
  public static SchemaFile read(Path file) throws IOException {
    return new SchemaReader(file).read();
  }

  /** Writes a file, with one entry for each table however many declarations made it. */
  public void write(Path file) throws IOException {
    new SchemaWriter(this, file).write();
  }

  /** What to declare. Once read: nodes, edges, derived data, then indexes and unique properties. */
  public List<Declaration> declarations() {
    return declarations;
  }

  /** Who wrote it, and the files that it lists. */
  public Provenance provenance() {
    return provenance;
  }

  /** The files of nodes. */
  public List<NodeInput> nodeInputs() {
    return nodeInputs;
  }

  /** The files of edges. */
  public List<EdgeInput> edgeInputs() {
    return edgeInputs;
  }

  /**
   * Hands over each declaration in turn. If one is refused, the failure gains its file and line.
   */
  public void declareEach(Consumer<Declaration> declare) {
    for (Declaration declaration : declarations) {
      try {
        declare.accept(declaration);
      } catch (SchemaException refused) {
        String place = places.get(declaration);
        throw place == null ? refused : new SchemaException(place + ": " + refused.getMessage());
      }
    }
  }
}
