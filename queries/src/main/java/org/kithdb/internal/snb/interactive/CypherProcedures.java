package org.kithdb.internal.snb.interactive;

import java.util.List;
import java.util.Set;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConstraintException;
import org.kithdb.internal.binding.RecordShape;
import org.kithdb.internal.binding.Rows;
import org.kithdb.internal.snb.graph.CypherText;
import org.kithdb.procedure.Procedure;
import org.kithdb.query.QueryResult;

/** Runs the statements in {@code org/kithdb/internal/snb/cypher} as procedures. */
final class CypherProcedures {
  private CypherProcedures() {}

  /** The statement that has a procedure's name, with that procedure's parameters and rows. */
  static <P extends Record, R extends Record> Procedure<P, R> like(Procedure<P, R> java) {
    String name = java.name();
    String statement = CypherText.of(name);
    return switch (java) {
      case Procedure.Read<P, R> _ ->
          new Procedure.Read<>(
              name,
              java.description(),
              java.parameters(),
              java.row(),
              _ -> (tx, parameters) -> read(tx, statement, parameters, java.row()));
      case Procedure.Write<P, R> _ ->
          new Procedure.Write<>(
              name,
              java.description(),
              java.parameters(),
              java.row(),
              _ -> (tx, parameters) -> insert(tx, name, statement, parameters));
    };
  }

  private static <R extends Record> List<R> read(
      ReadTx tx, String statement, Record parameters, Class<R> row) {
    QueryResult result = tx.query(statement, RecordShape.asMap(parameters));
    return new Rows(result.columns(), result.rows()).as(row);
  }

  private static <R extends Record> List<R> insert(
      WriteTx tx, String name, String statement, Record parameters) {
    long added = tx.query(statement, RecordShape.asMap(parameters)).changes().edgesCreated();
    if (added != edgesOf(parameters)) {
      throw new ConstraintException(
          "%s added nothing, because a node that it refers to is missing or its edge exists already. Check that the updates belong to this database, and were not applied before."
              .formatted(name));
    }
    return List.of();
  }

  /** How many edges an insert lists. A {@code MATCH} that finds no node passes over its edge. */
  private static int edgesOf(Record insert) {
    return switch (insert) {
      case Ins1.Parameters person ->
          1 + distinct(person.tagIds()) + person.studyAt().size() + person.workAt().size();
      case Ins4.Parameters forum -> 1 + distinct(forum.tagIds());
      case Ins6.Parameters post -> 3 + distinct(post.tagIds());
      case Ins7.Parameters comment -> 3 + distinct(comment.tagIds());
      default -> 1;
    };
  }

  private static int distinct(List<Long> ids) {
    return Set.copyOf(ids).size();
  }
}
