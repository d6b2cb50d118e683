package org.kithdb.acid.transactions;

import static java.util.Comparator.comparing;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.EdgeCursor;
import org.kithdb.ScanWorker;
import org.kithdb.Scratch;
import org.kithdb.internal.graph.GraphWriter;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Declaration;
import org.kithdb.schema.DerivedList;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.Label;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Pattern;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Table;
import org.kithdb.schema.Type;

/**
 * Calls any method of the API, by reflection, with arguments that suit it. A new method is called
 * too, or fails the test if it takes a kind of argument that is not known here.
 */
final class Calls {
  static final Procedure<Nothing, Nothing> QUERY =
      new Procedure.Read<>(
          "query", "Reads.", Nothing.class, Nothing.class, _ -> (_, _) -> List.of());
  static final Procedure<Nothing, Nothing> UPDATE =
      new Procedure.Write<>(
          "update", "Writes.", Nothing.class, Nothing.class, _ -> (_, _) -> List.of());

  private static final Scratch<int[]> SCRATCH = Scratch.of(() -> new int[1]);
  private static final Map<String, String> PROPERTY_OF_METHOD =
      Map.of(
          "getBoolean", "boolean",
          "getInt", "int",
          "setInt", "int",
          "getLong", "long",
          "setLong", "long",
          "getDouble", "double");

  final NodeTable things;
  final Relation joins;
  final Relation owner;
  final Adjacency derived;
  private final NodeTable named;
  private final NodeTable keyless;
  private final Path spareFolder;

  /** Declares one of everything, and gives row 0 a value and an edge of each kind. */
  Calls(Database db, Path spareFolder) {
    this.spareFolder = spareFolder;
    Pattern joined = Pattern.node("a", "Thing").and("b", "Thing").edge("join", "a", "JOINS", "b");
    db.update(
        tx ->
            tx.declare(
                Nodes.of("Thing")
                    .key("id", Type.LONG)
                    .property("boolean", Type.BOOLEAN)
                    .property("int", Type.INT)
                    .property("long", Type.LONG)
                    .property("double", Type.DOUBLE)
                    .property("text", Type.STRING)
                    .extraLabel("Marked"),
                Nodes.of("Named").key("name", Type.STRING),
                Nodes.of("Keyless"),
                Edges.of("Thing", "JOINS", "Thing"),
                Edges.of("Thing", "OWNER", "Thing").single(),
                new Index("Thing", "text"),
                DerivedList.of("joined", joined, "b").per("a").inline("b.int").inline("b.long")));
    things = db.schema().table("Thing");
    named = db.schema().table("Named");
    keyless = db.schema().table("Keyless");
    joins = db.schema().relation("Thing", "JOINS", "Thing");
    owner = db.schema().relation("Thing", "OWNER", "Thing");
    derived = db.schema().list("joined");
    db.update(
        tx -> {
          int thing = tx.addNode(things, 0);
          tx.set(things.property("text"), thing, "text");
          tx.addNode(named, "text");
          tx.addEdge(owner, thing, thing);
          for (int i = 0; i < 3; i++) {
            tx.addEdge(joins, thing, thing);
          }
        });
  }

  static List<Method> methodsOf(Class<?> api, Set<String> exempt) {
    return Stream.of(api.getMethods())
        .filter(method -> !Modifier.isStatic(method.getModifiers()))
        // These only call the others.
        .filter(method -> !method.isDefault() && !goesByName(method))
        .filter(method -> !exempt.contains(method.getName()))
        .sorted(comparing(Method::toString))
        .toList();
  }

  private static boolean goesByName(Method method) {
    return method.getDeclaringClass().isAssignableFrom(GraphWriter.class)
        && Stream.of(GraphWriter.class.getMethods())
            .anyMatch(
                own ->
                    own.isDefault()
                        && own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
  }

  /** Returns what the call throws, or what the future that it returns fails with, or null. */
  @Nullable Throwable failureOf(Object target, Method method, int row, Relation relation) {
    Object[] arguments =
        Stream.of(method.getParameterTypes())
            .map(type -> argument(method, type, row, relation))
            .toArray();
    if (target instanceof EdgeCursor && method.getName().endsWith("Field")) {
      arguments[0] = derived.field(method.getName().equals("intField") ? "b.int" : "b.long");
    }
    try {
      return method.invoke(target, arguments) instanceof CompletableFuture<?> future
          ? future.handle((_, failure) -> failure).join()
          : null;
    } catch (InvocationTargetException e) {
      return e.getCause();
    } catch (IllegalAccessException e) {
      throw new LinkageError(method + " is not public", e);
    }
  }

  private Object argument(Method method, Class<?> type, int row, Relation relation) {
    Function<Object, Object> function =
        method.getName().equals("scan") ? _ -> (ScanWorker) (_, _) -> {} : tx -> tx;
    Consumer<Object> consumer = _ -> {};
    Map<Class<?>, Object> byType =
        Map.ofEntries(
            Map.entry(int.class, row),
            Map.entry(long.class, 7L),
            Map.entry(boolean.class, true),
            Map.entry(String.class, "other"),
            Map.entry(Object.class, "text"),
            Map.entry(Table.class, things),
            Map.entry(NodeTable.class, tableFor(method)),
            Map.entry(
                Property.class,
                things.property(PROPERTY_OF_METHOD.getOrDefault(method.getName(), "text"))),
            Map.entry(Label.class, things.label("Marked")),
            Map.entry(Relation.class, relation),
            Map.entry(Adjacency.class, relation.out()),
            Map.entry(Scratch.class, SCRATCH),
            Map.entry(Iterable.class, List.of(Nodes.of("Later"))),
            Map.entry(Declaration[].class, new Declaration[] {Nodes.of("Later")}),
            Map.entry(Duration.class, OnADatabase.LONG),
            Map.entry(Function.class, function),
            Map.entry(Consumer.class, consumer),
            Map.entry(Procedure.class, QUERY),
            Map.entry(Record.class, new Nothing()),
            Map.entry(Path.class, spareFolder));
    Object argument = byType.get(type);
    if (argument == null) {
      throw new AssertionError("Add an argument of " + type + " for " + method);
    }
    return argument;
  }

  private NodeTable tableFor(Method method) {
    if (method.getParameterCount() == 1) {
      return keyless;
    }
    return List.of(method.getParameterTypes()).contains(String.class) ? named : things;
  }
}
