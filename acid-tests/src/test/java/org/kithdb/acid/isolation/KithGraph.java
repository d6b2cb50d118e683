package org.kithdb.acid.isolation;

import static org.kithdb.ReadTx.NONE;
import static org.kithdb.acid.isolation.Transaction.ITEMS;
import static org.kithdb.acid.isolation.Transaction.NAME;
import static org.kithdb.acid.isolation.Transaction.NUMBER;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kithdb.Database;
import org.kithdb.EdgeCursor;
import org.kithdb.OpenWriteTx;
import org.kithdb.ReadTx;
import org.kithdb.WriteTx;
import org.kithdb.error.ConflictException;
import org.kithdb.error.ConstraintException;
import org.kithdb.schema.Adjacency;
import org.kithdb.schema.Edges;
import org.kithdb.schema.Index;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Property;
import org.kithdb.schema.Relation;
import org.kithdb.schema.Type;

/** A durable database in this process. */
final class KithGraph implements Graph, AutoCloseable {
  final Database db;
  private final NodeTable people;
  private final Relation knows;

  KithGraph(Path folder) {
    db = Database.open(folder);
    db.update(
        tx ->
            tx.declare(
                Nodes.of("Person")
                    .key("id", Type.LONG)
                    .property(NAME, Type.STRING)
                    .property(NUMBER, Type.LONG)
                    .property(ITEMS, Type.LIST),
                Edges.of("Person", "KNOWS", "Person").property(ITEMS, Type.LIST),
                new Index("Person", NAME)));
    people = db.schema().table("Person");
    knows = db.schema().relation("Person", "KNOWS", "Person");
  }

  @Override
  public Transaction beginRead() {
    var tx = db.beginRead();
    return new View(tx, tx::close);
  }

  @Override
  public Transaction beginWrite() {
    var tx = db.beginWrite();
    return new View(tx, tx::close);
  }

  /** A view of a transaction that the caller will end. */
  Transaction view(ReadTx tx) {
    return new View(tx, () -> {});
  }

  @Override
  public boolean isConflict(RuntimeException failure) {
    return failure instanceof ConflictException;
  }

  @Override
  public void close() {
    db.close();
  }

  private final class View implements Transaction {
    private final ReadTx tx;
    private final Runnable end;

    View(ReadTx tx, Runnable end) {
      this.tx = tx;
      this.end = end;
    }

    @Override
    public boolean exists(long person) {
      return row(person) != NONE;
    }

    @Override
    public List<Long> people() {
      return ids(IntStream.range(0, tx.rowLimit(people)).filter(row -> tx.exists(people, row)));
    }

    @Override
    public List<Long> named(String name) {
      return ids(IntStream.of(tx.findAll(people.property(NAME), name)));
    }

    @Override
    public List<Long> known(long person) {
      return neighbours(knows.out(), person);
    }

    @Override
    public List<Long> knownBy(long person) {
      return neighbours(knows.in(), person);
    }

    @Override
    public @Nullable Object get(long person, String property) {
      return tx.get(people.property(property), row(person));
    }

    @Override
    public @Nullable Object getOnEdge(long from, long to, String property) {
      return tx.get(knows.property(property), edge(from, to));
    }

    @Override
    public boolean add(long person) {
      try {
        writer().addNode(people, person);
        return true;
      } catch (ConstraintException taken) {
        return false;
      }
    }

    @Override
    public void delete(long person) {
      writer().deleteNode(people, row(person));
    }

    @Override
    public void link(long from, long to) {
      writer().addEdge(knows, row(from), row(to));
    }

    @Override
    public void set(long person, String property, Object value) {
      writer().set(people.property(property), row(person), value);
    }

    @Override
    public void setOnEdge(long from, long to, String property, Object value) {
      writer().set(knows.property(property), edge(from, to), value);
    }

    @Override
    public void commit() {
      ((OpenWriteTx) tx).commit();
    }

    @Override
    public void close() {
      end.run();
    }

    private WriteTx writer() {
      return (WriteTx) tx;
    }

    private int row(long person) {
      return tx.find(people, person);
    }

    private int edge(long from, long to) {
      return tx.findEdge(knows, row(from), row(to));
    }

    private List<Long> neighbours(Adjacency lists, long person) {
      IntStream.Builder rows = IntStream.builder();
      EdgeCursor cursor = tx.cursor(lists);
      for (cursor.seek(row(person)); cursor.next(); ) {
        rows.add(cursor.neighbour());
      }
      return ids(rows.build());
    }

    private List<Long> ids(IntStream rows) {
      Property id = people.property("id");
      return rows.mapToObj(row -> tx.getLong(id, row)).sorted().toList();
    }
  }
}
