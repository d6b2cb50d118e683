package org.kithdb.acid.crash;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.kithdb.Database;
import org.kithdb.OpenWriteTx;
import org.kithdb.error.ConflictException;
import org.kithdb.internal.engine.Validation;
import org.kithdb.server.Server;
import org.kithdb.server.ServerOptions;

/** Serves a {@link Bank} over Bolt, and makes transfers of its own, until it is killed. */
final class BankVictim {
  private static final int WRITERS = 4;

  private BankVictim() {}

  /**
   * Takes the folder, its first transfer's number and whether to validate. It prints its address,
   * and then the number and the receipt of each transfer that is acknowledged.
   */
  public static void main(String[] arguments) throws IOException {
    Database db = Database.open(Path.of(arguments[0]));
    if (!Boolean.parseBoolean(arguments[2])) {
      Validation.switchOff(db);
    }
    db.update(tx -> tx.query(Bank.OPEN));
    System.out.println(
        Server.start(db, new ServerOptions().port(0).boltPort(0)).boltUrl().orElseThrow());
    var numbers = new AtomicLong(Long.parseLong(arguments[1]));
    for (int i = 0; i < WRITERS; i++) {
      Thread.ofPlatform().daemon().start(() -> transfer(db, numbers));
    }
    // The input ends if the test dies first.
    System.in.readAllBytes();
    System.exit(0);
  }

  private static void transfer(Database db, AtomicLong numbers) {
    while (true) {
      long number = numbers.getAndIncrement();
      try (OpenWriteTx tx = db.beginWrite()) {
        long receipt =
            Bank.transfer(
                (text, parameters) ->
                    (Long) tx.query(text, parameters).rows().getFirst().getFirst(),
                number);
        tx.commit();
        System.out.println(number + " " + receipt + " done");
      } catch (ConflictException lost) {
        // The next is as good.
      }
      if (number % 50 == 0) {
        db.checkpoint();
      }
    }
  }
}
