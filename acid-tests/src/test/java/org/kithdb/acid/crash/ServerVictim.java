package org.kithdb.acid.crash;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.kithdb.Database;
import org.kithdb.procedure.Procedure;
import org.kithdb.schema.NodeTable;
import org.kithdb.schema.Nodes;
import org.kithdb.schema.Type;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** Serves a folder until it is killed. A write that ran twice would leave two entries. */
final class ServerVictim {
  record Entry(long number) {}

  private ServerVictim() {}

  /** Takes the folder and the port, and prints the port once it listens. */
  public static void main(String[] arguments) throws IOException {
    Database db = Database.open(Path.of(arguments[0]));
    db.declare(Nodes.of("Entry").key("id", Type.LONG).property("number", Type.LONG));
    NodeTable entries = db.schema().table("Entry");
    var number = entries.property("number");
    var options =
        new ServerOptions()
            .port(Integer.parseInt(arguments[1]))
            .procedure(
                new Procedure.Write<>(
                    "append",
                    "For tests.",
                    Entry.class,
                    Entry.class,
                    _ ->
                        (tx, entry) -> {
                          tx.set(
                              number, tx.addNode(entries, (long) tx.count(entries)), entry.number);
                          return List.of(entry);
                        }))
            .procedure(
                new Procedure.Read<>(
                    "from",
                    "For tests.",
                    Entry.class,
                    Entry.class,
                    _ ->
                        (tx, least) ->
                            IntStream.range(0, tx.count(entries))
                                .mapToObj(
                                    id ->
                                        new Entry(tx.getLong(number, tx.find(entries, (long) id))))
                                .filter(entry -> entry.number >= least.number)
                                .toList()));
    System.out.println(Server.start(db, options).address().getPort());
    // The input ends if the test dies first.
    System.in.readAllBytes();
  }
}
