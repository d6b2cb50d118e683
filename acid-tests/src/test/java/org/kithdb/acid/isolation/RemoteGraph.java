package org.kithdb.acid.isolation;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.kithdb.client.CallException;
import org.kithdb.client.ErrorCode;
import org.kithdb.client.KithClient;
import org.kithdb.client.RemoteTransaction;
import org.kithdb.procedure.Procedure;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** A {@link KithGraph} behind a server, where each step of a transaction is a call. */
final class RemoteGraph implements Graph, AutoCloseable {
  record Arguments(long person, long other, String text, @Nullable Object value) {}

  record Answer(@Nullable Object value) {}

  private final KithGraph graph;
  private final ServerOptions options = new ServerOptions().port(0);
  private final Server server;
  private final KithClient client;

  RemoteGraph(KithGraph graph) {
    this.graph = graph;
    read("exists", (tx, a) -> tx.exists(a.person));
    read("people", (tx, _) -> tx.people());
    read("named", (tx, a) -> tx.named(a.text));
    read("known", (tx, a) -> tx.known(a.person));
    read("knownBy", (tx, a) -> tx.knownBy(a.person));
    read("get", (tx, a) -> tx.get(a.person, a.text));
    read("getOnEdge", (tx, a) -> tx.getOnEdge(a.person, a.other, a.text));
    // A taken id is an answer, because a failed call would roll the transaction back.
    write("add", (tx, a) -> tx.add(a.person));
    change("delete", (tx, a) -> tx.delete(a.person));
    change("link", (tx, a) -> tx.link(a.person, a.other));
    change("set", (tx, a) -> tx.set(a.person, a.text, a.value));
    change("setOnEdge", (tx, a) -> tx.setOnEdge(a.person, a.other, a.text, a.value));
    server = Server.start(graph.db, options);
    client = KithClient.connect(server.url());
  }

  @Override
  public Transaction beginRead() {
    return new View(client.beginRead());
  }

  @Override
  public Transaction beginWrite() {
    return new View(client.beginWrite());
  }

  @Override
  public boolean isConflict(RuntimeException failure) {
    return failure instanceof CallException refusal && refusal.code() == ErrorCode.CONFLICT;
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }

  private void read(String name, BiFunction<Transaction, Arguments, Object> step) {
    options.procedure(
        new Procedure.Read<>(
            "acid." + name,
            "For tests.",
            Arguments.class,
            Answer.class,
            _ -> (tx, given) -> List.of(new Answer(step.apply(graph.view(tx), given)))));
  }

  private void write(String name, BiFunction<Transaction, Arguments, Object> step) {
    options.procedure(
        new Procedure.Write<>(
            "acid." + name,
            "For tests.",
            Arguments.class,
            Answer.class,
            _ -> (tx, given) -> List.of(new Answer(step.apply(graph.view(tx), given)))));
  }

  private void change(String name, BiConsumer<Transaction, Arguments> step) {
    write(
        name,
        (tx, given) -> {
          step.accept(tx, given);
          return true;
        });
  }

  private record View(RemoteTransaction tx) implements Transaction {
    @Override
    public boolean exists(long person) {
      return (Boolean) call("exists", person, 0, "", null);
    }

    @Override
    public List<Long> people() {
      return ids("people", 0, "");
    }

    @Override
    public List<Long> named(String name) {
      return ids("named", 0, name);
    }

    @Override
    public List<Long> known(long person) {
      return ids("known", person, "");
    }

    @Override
    public List<Long> knownBy(long person) {
      return ids("knownBy", person, "");
    }

    @Override
    public Object get(long person, String property) {
      return call("get", person, 0, property, null);
    }

    @Override
    public Object getOnEdge(long from, long to, String property) {
      return call("getOnEdge", from, to, property, null);
    }

    @Override
    public boolean add(long person) {
      return (Boolean) call("add", person, 0, "", null);
    }

    @Override
    public void delete(long person) {
      call("delete", person, 0, "", null);
    }

    @Override
    public void link(long from, long to) {
      call("link", from, to, "", null);
    }

    @Override
    public void set(long person, String property, Object value) {
      call("set", person, 0, property, value);
    }

    @Override
    public void setOnEdge(long from, long to, String property, Object value) {
      call("setOnEdge", from, to, property, value);
    }

    @Override
    public void commit() {
      tx.commit();
    }

    @Override
    public void close() {
      tx.close();
    }

    private List<Long> ids(String name, long person, String text) {
      return ((List<?>) call(name, person, 0, text, null)).stream().map(Long.class::cast).toList();
    }

    private Object call(String name, long person, long other, String text, Object value) {
      return tx.call("acid." + name, new Arguments(person, other, text, value), Answer.class)
          .getFirst()
          .value;
    }
  }
}
