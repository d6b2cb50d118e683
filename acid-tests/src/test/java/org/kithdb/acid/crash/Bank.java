package org.kithdb.acid.crash;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.kithdb.Database;

/** Transfers that wait between their steps, so that they overlap. Each leaves a receipt. */
final class Bank {
  static final int ACCOUNTS = 12;
  static final String OPEN =
      "UNWIND range(0, %d) AS id MERGE (a:Account {id: id}) ON CREATE SET a.balance = 0"
          .formatted(ACCOUNTS - 1);

  /** Runs a statement in an open transaction, and gives the one number that it returns. */
  interface Statements {
    long run(String text, Map<String, Object> parameters);
  }

  private Bank() {}

  /** Moves 1 between two accounts that its number chooses, and returns its receipt's id. */
  static long transfer(Statements tx, long number) {
    var random = new SplittableRandom(number);
    long from = random.nextLong(ACCOUNTS);
    long to = random.nextLong(ACCOUNTS);
    long receipt =
        tx.run(
            "CREATE (r:Receipt {number: $number, from: $from, to: $to}) RETURN id(r)",
            Map.of("number", number, "from", from, "to", to));
    add(tx, from, -1);
    add(tx, to, 1);
    return receipt;
  }

  private static void add(Statements tx, long account, long amount) {
    long balance = tx.run("MATCH (a:Account {id: $id}) RETURN a.balance", Map.of("id", account));
    LockSupport.parkNanos(5_000_000);
    tx.run(
        "MATCH (a:Account {id: $id}) SET a.balance = $balance RETURN 0",
        Map.of("id", account, "balance", balance + amount));
  }

  /** Requires that each acknowledged receipt has its id, and that receipts explain all balances. */
  static void audit(Database db, Map<Long, Long> acknowledged) {
    assertThat(db.check().faults()).isEmpty();
    var receipts = new HashMap<Object, Object>();
    rows(db, "MATCH (r:Receipt) RETURN r.number, id(r)")
        .forEach(row -> assertThat(receipts.put(row.get(0), row.get(1))).isNull());
    assertThat(receipts).containsAllEntriesOf(acknowledged);
    assertThat(
            rows(
                db,
                """
                MATCH (a:Account)
                WHERE a.balance <> COUNT { (:Receipt {to: a.id}) } - COUNT { (:Receipt {from: a.id}) }
                RETURN a.id"""))
        .as("accounts whose receipts do not explain their balance")
        .isEmpty();
  }

  private static List<List<Object>> rows(Database db, String statement) {
    return db.read(tx -> tx.query(statement).rows());
  }
}
