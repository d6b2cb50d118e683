package org.kithdb.internal.catalog;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kithdb.internal.value.Encoder;
import org.kithdb.schema.Alteration;
import org.kithdb.schema.Column;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedCount;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.DerivedRoot;
import org.kithdb.schema.Drop;
import org.kithdb.schema.Edges;
import org.kithdb.schema.FullTextIndex;
import org.kithdb.schema.Index;
import org.kithdb.schema.Key;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.PropertyType;
import org.kithdb.schema.Required;
import org.kithdb.schema.Rule;
import org.kithdb.schema.Scope;
import org.kithdb.schema.SearchIndex;
import org.kithdb.schema.Type;
import org.kithdb.schema.Typed;
import org.kithdb.schema.Unique;
import org.kithdb.schema.VectorIndex;

/**
 * A declaration as bytes, for the log and checkpoints: a word that says which, then its components
 * in order. A list starts with its length, and something optional is a list of at most one.
 */
public final class DeclarationCodec {
  private static final int DICTIONARY = 1;
  private static final int INFERRED = 2;

  private DeclarationCodec() {}

  public static void write(Encoder out, Declaration declaration) {
    switch (declaration) {
      case Nodes(String label, Column key, List<Column> columns, List<String> labels) -> {
        out.putString("nodes").putString(label);
        putOptional(out, key, DeclarationCodec::putColumn);
        putList(out, columns, DeclarationCodec::putColumn);
        putList(out, labels, Encoder::putString);
      }
      case Edges edges -> {
        out.putString("edges").putString(edges.source()).putString(edges.type());
        putShape(out.putString(edges.target()), edges.shape());
        putList(out, edges.columns(), DeclarationCodec::putColumn);
      }
      case Index index -> putRule(out, index.text() ? "text index" : "index", index);
      case Unique unique -> putRule(out, "unique", unique);
      case Key key -> putRule(out, "key", key);
      case Required required -> putRule(out, "required", required);
      case Typed typed -> putRule(out, "typed", typed).putString(typed.type().toString());
      case FullTextIndex index ->
          putSearchIndex(out, "full-text index", index).putString(index.analyzer());
      case VectorIndex index ->
          putSearchIndex(out, "vector index", index)
              .putInt(index.dimensions())
              .putString(word(index.similarity()))
              .putInt(index.connections())
              .putInt(index.beamWidth());
      case Alteration alteration -> AlterationCodec.write(out.putString("alter"), alteration);
      case Drop(String name) -> out.putString("drop").putString(name);
      case DerivedList list -> {
        putPattern(out.putString("list").putString(list.name()), list.pattern());
        out.putString(list.neighbour());
        putOptional(out, list.owner(), Encoder::putString);
        putOptional(out, list.order(), Encoder::putString);
        putList(out, list.inline(), Encoder::putString);
      }
      case DerivedCount count -> {
        out.putString("count").putString(count.property());
        putList(out, count.terms(), DeclarationCodec::putTerm);
      }
      case DerivedRoot(String label, String property, String parentType) ->
          out.putString("root").putString(label).putString(property).putString(parentType);
    }
  }

  public static Declaration read(ByteBuffer in) {
    String kind = text(in);
    return switch (kind) {
      case "nodes" ->
          new Nodes(
              text(in),
              optional(in, DeclarationCodec::column),
              list(in, DeclarationCodec::column),
              list(in, Encoder::getString));
      case "edges" ->
          new Edges(text(in), text(in), text(in), shape(in), list(in, DeclarationCodec::column));
      case "index", "text index" -> new Index(scope(in), !kind.equals("index"), text(in));
      case "unique" -> new Unique(scope(in), text(in));
      case "key" -> new Key(scope(in), text(in));
      case "required" -> new Required(scope(in), text(in));
      case "typed" -> {
        Scope scope = scope(in);
        String name = text(in);
        yield new Typed(scope, PropertyType.parse(text(in)), name);
      }
      case "full-text index" ->
          new FullTextIndex(
              text(in),
              in.get() != 0,
              list(in, Encoder::getString),
              list(in, Encoder::getString),
              text(in));
      case "vector index" ->
          new VectorIndex(
              text(in),
              in.get() != 0,
              list(in, Encoder::getString).getFirst(),
              list(in, Encoder::getString).getFirst(),
              in.getInt(),
              constant(in, VectorIndex.Similarity.values(), DeclarationCodec::word),
              in.getInt(),
              in.getInt());
      case "alter" -> AlterationCodec.read(in);
      case "drop" -> new Drop(text(in));
      case "list" ->
          new DerivedList(
              text(in),
              pattern(in),
              text(in),
              optional(in, Encoder::getString),
              optional(in, Encoder::getString),
              list(in, Encoder::getString));
      case "count" -> new DerivedCount(text(in), list(in, DeclarationCodec::term));
      case "root" -> new DerivedRoot(text(in), text(in), text(in));
      default -> throw new IllegalStateException("No declaration is of the kind " + kind);
    };
  }

  private static Encoder putRule(Encoder out, String kind, Rule rule) {
    Scope scope = rule.scope();
    out.putString(kind).putByte(scope.onEdges() ? 1 : 0).putString(scope.label());
    putList(out, scope.properties(), Encoder::putString);
    return out.putString(rule.name());
  }

  private static Encoder putSearchIndex(Encoder out, String kind, SearchIndex index) {
    out.putString(kind).putString(index.name()).putByte(index.onEdges() ? 1 : 0);
    putList(out, index.labels(), Encoder::putString);
    putList(out, index.properties(), Encoder::putString);
    return out;
  }

  private static Scope scope(ByteBuffer in) {
    return new Scope(in.get() != 0, text(in), list(in, Encoder::getString));
  }

  public static void putColumn(Encoder out, Column column) {
    out.putString(column.name())
        .putString(word(column.type()))
        .putByte((column.dictionary() ? DICTIONARY : 0) | (column.inferred() ? INFERRED : 0));
  }

  public static Column column(ByteBuffer in) {
    String name = text(in);
    Type type = constant(in, Type.values(), DeclarationCodec::word);
    int flags = in.get();
    return new Column(name, type, (flags & DICTIONARY) != 0, (flags & INFERRED) != 0);
  }

  public static void putShape(Encoder out, Edges.Shape shape) {
    out.putString(word(shape));
  }

  public static Edges.Shape shape(ByteBuffer in) {
    return constant(in, Edges.Shape.values(), DeclarationCodec::word);
  }

  /** Spelled out, so that the files do not depend on the names of Java's constants. */
  private static String word(Type type) {
    return switch (type) {
      case BOOLEAN -> "BOOLEAN";
      case INT -> "INT";
      case LONG -> "LONG";
      case DOUBLE -> "DOUBLE";
      case DATE -> "DATE";
      case DATETIME -> "DATETIME";
      case STRING -> "STRING";
      case LIST -> "LIST";
      case ANY -> "ANY";
    };
  }

  private static String word(Edges.Shape shape) {
    return switch (shape) {
      case DIRECTED -> "DIRECTED";
      case SINGLE -> "SINGLE";
      case UNDIRECTED -> "UNDIRECTED";
    };
  }

  private static String word(VectorIndex.Similarity similarity) {
    return switch (similarity) {
      case COSINE -> "COSINE";
      case EUCLIDEAN -> "EUCLIDEAN";
    };
  }

  private static <T> T constant(ByteBuffer in, T[] constants, Function<T, String> spelling) {
    String word = text(in);
    return Arrays.stream(constants)
        .filter(constant -> spelling.apply(constant).equals(word))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("No type or shape is spelled " + word));
  }

  private static void putTerm(Encoder out, DerivedCount.Term term) {
    putPattern(out, term.pattern());
    out.putString(term.variable()).putInt(term.weight());
  }

  private static DerivedCount.Term term(ByteBuffer in) {
    return new DerivedCount.Term(pattern(in), text(in), in.getInt());
  }

  private static void putPattern(Encoder out, Pattern pattern) {
    putList(
        out, pattern.variables(), (o, node) -> o.putString(node.name()).putString(node.label()));
    putList(out, pattern.steps(), DeclarationCodec::putStep);
    putList(out, pattern.conditions(), DeclarationCodec::putCondition);
  }

  private static Pattern pattern(ByteBuffer in) {
    return new Pattern(
        list(in, i -> new Pattern.Variable(text(i), text(i))),
        list(in, i -> new Pattern.Step(text(i), text(i), text(i), text(i))),
        list(in, DeclarationCodec::condition));
  }

  private static void putStep(Encoder out, Pattern.Step step) {
    out.putString(step.name()).putString(step.source()).putString(step.type());
    out.putString(step.target());
  }

  private static void putCondition(Encoder out, Pattern.Condition condition) {
    switch (condition) {
      case Pattern.HasLabel(String variable, String label, boolean present) ->
          out.putString("label").putString(variable).putString(label).putByte(present ? 1 : 0);
      case Pattern.Different(String left, String right) ->
          out.putString("different").putString(left).putString(right);
      case Pattern.Between(String field, long min, long max) ->
          out.putString("between").putString(field).putLong(min).putLong(max);
    }
  }

  private static Pattern.Condition condition(ByteBuffer in) {
    String kind = text(in);
    return switch (kind) {
      case "label" -> new Pattern.HasLabel(text(in), text(in), in.get() != 0);
      case "different" -> new Pattern.Different(text(in), text(in));
      case "between" -> new Pattern.Between(text(in), in.getLong(), in.getLong());
      default -> throw new IllegalStateException("No condition is of the kind " + kind);
    };
  }

  private static String text(ByteBuffer in) {
    return Encoder.getString(in);
  }

  private static <T> void putList(Encoder out, List<T> items, BiConsumer<Encoder, T> writer) {
    out.putInt(items.size());
    items.forEach(item -> writer.accept(out, item));
  }

  private static <T> List<T> list(ByteBuffer in, Function<ByteBuffer, T> reader) {
    var items = new ArrayList<T>();
    for (int count = in.getInt(); count > 0; count--) {
      items.add(reader.apply(in));
    }
    return items;
  }

  private static <T> void putOptional(
      Encoder out, @Nullable T item, BiConsumer<Encoder, T> writer) {
    putList(out, item == null ? List.<T>of() : List.of(item), writer);
  }

  private static <T> @Nullable T optional(ByteBuffer in, Function<ByteBuffer, T> reader) {
    return list(in, reader).stream().findFirst().orElse(null);
  }
}
