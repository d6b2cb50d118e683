package org.kithdb.internal.bench.jmh;

import java.util.function.Consumer;
import org.kithdb.Database;
import org.kithdb.Durability;
import org.kithdb.Options;
import org.kithdb.WriteTx;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Type;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The smallest write transaction, from its start until it is acknowledged. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Commits extends Defaults {
  /** How far a commit goes before it is acknowledged. */
  public enum Storage {
    MEMORY,
    UNSYNCED,
    SYNCED
  }

  @Param public Storage storage;

  private Database database;
  private Consumer<WriteTx> increment;

  @Setup
  public void open() {
    database =
        switch (storage) {
          case MEMORY -> Database.inMemory();
          case UNSYNCED -> onDisk(Durability.UNSYNCED);
          case SYNCED -> onDisk(Durability.SYNCED);
        };
    database.update(tx -> tx.declare(Nodes.of("Counter").property("value", Type.LONG)));
    NodeTable counters = database.schema().table("Counter");
    Property value = counters.property("value");
    int node = database.write(tx -> tx.addNode(counters));
    increment = tx -> tx.setLong(value, node, tx.getLong(value, node) + 1);
  }

  @TearDown
  public void close() {
    database.close();
  }

  @Benchmark
  public void commit() {
    database.update(increment);
  }

  private static Database onDisk(Durability durability) {
    return Database.open(Loaded.workFolder(), Options.defaults().withDurability(durability));
  }
}
