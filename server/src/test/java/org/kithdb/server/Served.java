package org.kithdb.server;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.ReadTx;
import org.kithdb.client.KithClient;
import org.kithdb.internal.server.NettyServer;
import org.kithdb.internal.server.work.Service;
import org.kithdb.procedure.Nothing;
import org.kithdb.procedure.Procedure;
import org.kithdb.procedure.Query;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;

/** A server on a free loopback port, over a graph of numbered items, with procedures for tests. */
public final class Served implements AutoCloseable {
  public record Item(long id, @Nullable String text) {}

  public record Key(long id) {}

  public record Count(int count) {}

  public record Any(@Nullable Object value) {}

  public final Database database;
  public final Server server;

  /**
   * {@code spin} releases a permit when it starts, and reads until it is cancelled or this opens.
   */
  public final Semaphore spinning = new Semaphore(0);

  public final CountDownLatch stopSpinning = new CountDownLatch(1);

  public Served(ServerOptions options) {
    this(Database.inMemory(), options);
  }

  public Served(Database database, ServerOptions options) {
    this.database = database;
    database.declare(
        Nodes.of("Item")
            .key("id", org.kithdb.schema.Type.LONG)
            .property("text", org.kithdb.schema.Type.STRING));
    NodeTable items = database.schema().table("Item");
    Property text = items.property("text");
    options
        .port(0)
        .procedure(read("echo", Any.class, Any.class, (_, any) -> List.of(any)))
        .procedure(
            read(
                "count",
                Nothing.class,
                Count.class,
                (tx, _) -> List.of(new Count(tx.count(items)))))
        .procedure(
            read(
                "get",
                Key.class,
                Item.class,
                (tx, key) -> List.of(new Item(key.id, tx.getString(text, tx.find(items, key.id))))))
        .procedure(
            read(
                "bytes",
                Count.class,
                Any.class,
                (_, size) -> List.of(new Any("x".repeat(size.count)))))
        .procedure(
            read(
                "thread",
                Nothing.class,
                Any.class,
                (_, _) -> List.of(new Any(Thread.currentThread().getName()))))
        .procedure(
            read(
                "spin",
                Any.class,
                Any.class,
                (tx, any) -> any.value == null ? List.of() : spin(tx, items)))
        .procedure(
            new Procedure.Write<>(
                "add",
                "Adds an item.",
                Item.class,
                Item.class,
                _ ->
                    (tx, item) -> {
                      tx.set(text, tx.addNode(items, item.id), item.text);
                      return List.of(item);
                    }));
    server = Server.start(database, options);
  }

  public KithClient connect() {
    return KithClient.connect(server.url());
  }

  public int callsInFlight() {
    return service().dispatcher().inFlight();
  }

  public int openTransactions() {
    return service().dispatcher().openTransactions();
  }

  public int streams() {
    return service().dispatcher().streams();
  }

  public long bufferedBytes() {
    return service().budget().used();
  }

  @Override
  public void close() {
    stopSpinning.countDown();
    server.close();
    database.close();
  }

  private List<Any> spin(ReadTx tx, NodeTable items) {
    spinning.release();
    while (stopSpinning.getCount() > 0) {
      tx.count(items);
      LockSupport.parkNanos(100_000);
    }
    return List.of(new Any(Thread.currentThread().getName()));
  }

  private static <P extends Record, R extends Record> Procedure<P, R> read(
      String name, Class<P> parameters, Class<R> row, Query<P, R> query) {
    return new Procedure.Read<>(name, "For tests.", parameters, row, _ -> query);
  }

  Service service() {
    return ((NettyServer) server.running()).service();
  }
}
