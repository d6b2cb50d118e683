package org.kithdb.internal.cypher.call;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.ReadTx;
import org.kithdb.internal.catalog.SchemaView;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.ValueType;
import org.kithdb.internal.graph.GraphReader;

/** A procedure that takes nothing, and describes the database. */
record BuiltIn(
    String name, List<Field> columns, Function<ReadTx, List<List<@Nullable Object>>> body)
    implements Callable {
  /** Clients choose their dialect by it. */
  private static final String NEO4J_VERSION = "5.0.0";

  static final List<Callable> ALL =
      List.of(
          names("db.labels", "label", tx -> labelsInUse(GraphReader.of(tx))),
          names("db.relationshipTypes", "relationshipType", tx -> typesInUse(GraphReader.of(tx))),
          names("db.propertyKeys", "propertyKey", tx -> GraphReader.of(tx).schema().keyNames()),
          new BuiltIn(
              "db.ping",
              List.of(new Field("success", ValueType.BOOLEAN, false)),
              _ -> List.of(row(true))),
          new BuiltIn(
              "dbms.components",
              List.of(
                  new Field("name", ValueType.STRING, false),
                  new Field("versions", ValueType.LIST, false),
                  new Field("edition", ValueType.STRING, false)),
              _ -> List.of(row("Kith", List.of(NEO4J_VERSION), "community"))));

  private static BuiltIn names(String name, String column, Function<ReadTx, Stream<String>> names) {
    return new BuiltIn(
        name,
        List.of(new Field(column, ValueType.STRING, false)),
        tx -> names.apply(tx).distinct().sorted().map(it -> row(it)).toList());
  }

  private static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  private static Stream<String> labelsInUse(GraphReader tx) {
    SchemaView schema = tx.schema();
    return schema
        .labelNames()
        .filter(label -> schema.labelled(label).stream().anyMatch(nodes -> tx.count(nodes) > 0));
  }

  private static Stream<String> typesInUse(GraphReader tx) {
    SchemaView schema = tx.schema();
    return Stream.concat(
        schema.ownRelations().stream()
            .filter(it -> tx.count(it) > 0)
            .map(relation -> relation.nameAt(tx.commitNumber())),
        schema.sharedTypes().stream()
            .filter(type -> tx.atVersion(reader -> type.count(reader.version)) > 0)
            .map(type -> type.nameAt(tx.commitNumber())));
  }

  @Override
  public List<Field> parameters() {
    return List.of();
  }

  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public List<List<@Nullable Object>> call(ReadTx tx, List<@Nullable Object> arguments) {
    return body.apply(tx);
  }
}
