package org.kithdb.internal.cypher.tck;

import java.util.List;
import java.util.regex.Pattern;
import org.kithdb.ReadTx;
import org.kithdb.internal.cypher.ast.Callable;
import org.kithdb.internal.cypher.ast.ValueType;

/** A scenario's procedure. Each row of its table holds arguments, and then a result for them. */
record TableProcedure(
    String name, List<Field> parameters, List<Field> columns, List<List<Object>> rows)
    implements Callable {
  private static final Pattern FIELD = Pattern.compile("(\\w+) :: (\\w+)");

  /** The signature reads {@code name(in :: INTEGER?) :: (out :: STRING?)}. */
  static TableProcedure of(String signature, List<List<String>> table) {
    int split = signature.indexOf(')');
    return new TableProcedure(
        signature.substring(0, signature.indexOf('(')),
        fields(signature.substring(0, split)),
        fields(signature.substring(split)),
        table.stream().skip(1).map(ValueReader::readAll).toList());
  }

  private static List<Field> fields(String text) {
    return FIELD
        .matcher(text)
        .results()
        .map(field -> new Field(field.group(1), ValueType.valueOf(field.group(2)), false))
        .toList();
  }

  @Override
  public boolean writes() {
    return false;
  }

  @Override
  public List<List<Object>> call(ReadTx tx, List<Object> arguments) {
    return rows.stream()
        .filter(row -> row.subList(0, parameters.size()).equals(arguments))
        .map(row -> row.subList(parameters.size(), row.size()))
        .toList();
  }
}
