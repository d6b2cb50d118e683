package org.kithdb.internal.format1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.Column;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Edges;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Type;

/** Reads format 1's declarations, as its checkpoints and its log hold them. */
final class Declarations {
  /** Named both the table of nodes with no label, and the marks of those that had lost theirs. */
  static final String UNLABELLED = "_";

  private Declarations() {}

  /** Reads one, and applies it. */
  static void read(ByteBuffer in, Elements elements) {
    String kind = text(in);
    switch (kind) {
      case "nodes" ->
          elements.declare(
              new Nodes(
                  label(in),
                  optional(in, Declarations::column),
                  list(in, Declarations::column),
                  list(in, Declarations::label)));
      case "edges" ->
          elements.declare(
              new Edges(
                  label(in),
                  text(in),
                  label(in),
                  Edges.Shape.valueOf(text(in)),
                  list(in, Declarations::column)));
      case "index", "unique", "named index", "named unique" -> {
        String label = text(in);
        String property = text(in);
        String name = kind.startsWith("named") ? text(in) : String.join("_", kind, label, property);
        elements.declare(
            new IndexHistory.Entry(kind.endsWith("unique"), label(label), property, name));
      }
      case "drop" -> elements.drop(text(in));
      case "list" ->
          elements.derive(
              new DerivedList(
                  text(in),
                  pattern(in),
                  text(in),
                  optional(in, Declarations::text),
                  optional(in, Declarations::text),
                  list(in, Declarations::text)));
      case "count" -> elements.derive(new DerivedCount(text(in), list(in, Declarations::term)));
      case "root" -> elements.derive(new DerivedRoot(label(in), text(in), text(in)));
      default -> throw new IllegalStateException("No declaration is of the kind " + kind);
    }
  }

  private static Column column(ByteBuffer in) {
    return new Column(text(in), Type.valueOf(text(in)), in.get() != 0);
  }

  private static DerivedCount.Term term(ByteBuffer in) {
    return new DerivedCount.Term(pattern(in), text(in), in.getInt());
  }

  private static Pattern pattern(ByteBuffer in) {
    return new Pattern(
        list(in, _ -> new Pattern.Variable(text(in), label(in))),
        list(in, _ -> new Pattern.Step(text(in), text(in), text(in), text(in))),
        list(in, Declarations::condition));
  }

  private static Pattern.Condition condition(ByteBuffer in) {
    String kind = text(in);
    return switch (kind) {
      case "label" -> new Pattern.HasLabel(text(in), label(in), in.get() != 0);
      case "different" -> new Pattern.Different(text(in), text(in));
      case "between" -> new Pattern.Between(text(in), in.getLong(), in.getLong());
      default -> throw new IllegalStateException("No condition is of the kind " + kind);
    };
  }

  private static String label(ByteBuffer in) {
    return label(text(in));
  }

  private static String label(String written) {
    return written.equals(UNLABELLED) ? NodeTable.UNLABELLED : written;
  }

  private static String text(ByteBuffer in) {
    return Encoder.getString(in);
  }

  private static <T> List<T> list(ByteBuffer in, Function<ByteBuffer, T> reader) {
    var items = new ArrayList<T>();
    for (int count = in.getInt(); count > 0; count--) {
      items.add(reader.apply(in));
    }
    return items;
  }

  private static <T> @Nullable T optional(ByteBuffer in, Function<ByteBuffer, T> reader) {
    return list(in, reader).stream().findFirst().orElse(null);
  }
}
