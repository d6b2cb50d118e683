package org.kithdb.acid.isolation;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.kithdb.Database;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.exceptions.TransientException;

/** A graph that Cypher makes with no schema but one index, through Neo4j's driver. */
final class BoltGraph implements Graph, AutoCloseable {
  private static final String PERSON = "MATCH (p:Person {id: $person}) ";
  private static final String EDGE =
      "MATCH (:Person {id: $person})-[e:KNOWS]->(:Person {id: $other}) ";

  final Database db;
  private final Server server;
  private final Driver driver;

  BoltGraph(Path folder) {
    db = Database.open(folder);
    db.update(tx -> tx.query("CREATE INDEX FOR (p:Person) ON (p.name)"));
    server = Server.start(db, new ServerOptions().port(0).boltPort(0));
    driver = GraphDatabase.driver(server.boltUrl().orElseThrow());
  }

  @Override
  public Transaction beginRead() {
    return new View(
        driver.session(SessionConfig.builder().withDefaultAccessMode(AccessMode.READ).build()));
  }

  @Override
  public Transaction beginWrite() {
    return new View(driver.session());
  }

  @Override
  public boolean isConflict(RuntimeException failure) {
    return failure instanceof TransientException refusal
        && refusal.code().equals("Neo.TransientError.Transaction.Outdated");
  }

  @Override
  public void close() {
    driver.close();
    server.close();
    db.close();
  }

  static final class View implements Transaction {
    private final Session session;
    final org.neo4j.driver.Transaction tx;

    View(Session session) {
      this.session = session;
      tx = session.beginTransaction();
    }

    @Override
    public boolean exists(long person) {
      return !ids(PERSON + "RETURN p.id", person).isEmpty();
    }

    @Override
    public List<Long> people() {
      return ids("MATCH (p:Person) RETURN p.id ORDER BY p.id", 0);
    }

    @Override
    public List<Long> named(String name) {
      return ids("MATCH (p:Person {name: $person}) RETURN p.id ORDER BY p.id", name);
    }

    @Override
    public List<Long> known(long person) {
      return ids(PERSON + "MATCH (p)-[:KNOWS]->(q) RETURN q.id ORDER BY q.id", person);
    }

    @Override
    public List<Long> knownBy(long person) {
      return ids(PERSON + "MATCH (p)<-[:KNOWS]-(q) RETURN q.id ORDER BY q.id", person);
    }

    @Override
    public Object get(long person, String property) {
      return only(run(PERSON + "RETURN p." + property, person, 0, 0));
    }

    @Override
    public Object getOnEdge(long from, long to, String property) {
      return only(run(EDGE + "RETURN e." + property, from, to, 0));
    }

    @Override
    public boolean add(long person) {
      return run("MERGE (:Person {id: $person})", person, 0, 0).consume().counters().nodesCreated()
          > 0;
    }

    @Override
    public void delete(long person) {
      run(PERSON + "DETACH DELETE p", person, 0, 0).consume();
    }

    @Override
    public void link(long from, long to) {
      run(PERSON + "MATCH (q:Person {id: $other}) CREATE (p)-[:KNOWS]->(q)", from, to, 0).consume();
    }

    @Override
    public void set(long person, String property, Object value) {
      run(PERSON + "SET p." + property + " = $value", person, 0, value).consume();
    }

    @Override
    public void setOnEdge(long from, long to, String property, Object value) {
      run(EDGE + "SET e." + property + " = $value", from, to, value).consume();
    }

    @Override
    public void commit() {
      tx.commit();
    }

    @Override
    public void close() {
      session.close();
    }

    private List<Long> ids(String statement, Object person) {
      return run(statement, person, 0, 0).list(row -> row.get(0).asLong());
    }

    private static Object only(Result result) {
      return result.hasNext() ? result.list().getFirst().get(0).asObject() : null;
    }

    private Result run(String statement, Object person, long other, Object value) {
      return tx.run(statement, Map.of("person", person, "other", other, "value", value));
    }
  }
}
