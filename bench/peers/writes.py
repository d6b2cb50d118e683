"""Builds a graph through Cypher on an empty server, as applications do.

    python -m peers.writes BOLT_URL WORKLOAD [SEED [SCALE]]

It prints the seconds taken as JSON, after checking what was written. It works on Neo4j too.
SCALE multiplies both the data and the number of names.
"""

import json
import random
import sys
import time
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import neo4j

Row = dict[str, Any]


def send(driver: neo4j.Driver, statement: str, rows: Sequence[Row], batch: int = 1000) -> None:
    with driver.session() as session:
        for start in range(0, len(rows), batch):
            session.run(
                "UNWIND $rows AS row " + statement, rows=rows[start : start + batch]
            ).consume()


def expect(driver: neo4j.Driver, query: str, value: object) -> None:
    found = driver.execute_query(query).records[0][0]
    if found != value:
        sys.exit(f"{query} gave {found}, not {value}")


def entities(driver: neo4j.Driver, rng: random.Random, scale: int, labels: int, types: int) -> None:
    """21,000 nodes, and 100,000 relationships between any two of them, in 2,000 statements."""
    nodes = 21_000 * scale
    driver.execute_query("CREATE INDEX FOR (e:Entity) ON (e.id)")
    for label in range(labels):
        send(
            driver,
            f"CREATE (:L{label}:Entity {{id: row.id}})",
            [{"id": i} for i in range(label, nodes, labels)],
        )
    for statement in range(2000 * scale):
        rows = [{"a": rng.randrange(nodes), "b": rng.randrange(nodes)} for _ in range(50)]
        send(
            driver,
            "MATCH (a:Entity {id: row.a}), (b:Entity {id: row.b}) "
            f"CREATE (a)-[:T{statement % types} {{weight: 2}}]->(b)",
            rows,
        )
    expect(driver, "MATCH ()-[r]->() RETURN sum(r.weight)", 200_000 * scale)


def records(driver: neo4j.Driver, rng: random.Random, scale: int, keys: int) -> None:
    """50,000 nodes, each with five of the keys."""
    send(
        driver,
        "CREATE (n:Item) SET n = row",
        [{f"k{k}": k for k in rng.sample(range(keys), 5)} for _ in range(50_000 * scale)],
    )
    expect(driver, "MATCH (n:Item) RETURN sum(size(keys(n)))", 250_000 * scale)


def upserts(driver: neo4j.Driver, rng: random.Random, scale: int) -> None:
    """300,000 rows that each merge two nodes by UUID and the relationship between them."""
    driver.execute_query("CREATE CONSTRAINT FOR (u:User) REQUIRE u.id IS UNIQUE")
    ids = [str(uuid.UUID(int=rng.getrandbits(128))) for _ in range(100_000 * scale)]
    rows = [{"a": rng.choice(ids), "b": rng.choice(ids)} for _ in range(300_000 * scale)]
    send(
        driver,
        "MERGE (a:User {id: row.a}) MERGE (b:User {id: row.b}) "
        "MERGE (a)-[r:FOLLOWS]->(b) SET r.seen = coalesce(r.seen, 0) + 1",
        rows,
    )
    expect(driver, "MATCH ()-[r:FOLLOWS]->() RETURN sum(r.seen)", len(rows))


def transfers(driver: neo4j.Driver, rng: random.Random, scale: int) -> None:
    """32 clients make 25 transfers each, and work for 20 ms between a transfer's two writes."""
    accounts, clients, each = range(10_000 * scale), 32, 25 * scale
    driver.execute_query("CREATE CONSTRAINT FOR (a:Account) REQUIRE a.id IS UNIQUE")
    rows = [{"id": i} for i in accounts]
    send(driver, "CREATE (:Account {id: row.id, balance: 0, moves: 0})", rows)
    change = "MATCH (a:Account {id: $id}) SET a.balance = a.balance + $sum, a.moves = a.moves + 1"

    def transfer(tx: neo4j.ManagedTransaction, pair: list[int]) -> None:
        tx.run(change, id=pair[0], sum=-1).consume()
        time.sleep(0.02)
        tx.run(change, id=pair[1], sum=1).consume()

    def client(pairs: list[list[int]]) -> None:
        with driver.session() as session:
            for pair in pairs:
                session.execute_write(transfer, pair)

    work = [[rng.sample(accounts, 2) for _ in range(each)] for _ in range(clients)]
    with ThreadPoolExecutor(clients) as pool:
        list(pool.map(client, work))
    totals = "MATCH (a:Account) RETURN [sum(a.balance), sum(a.moves)]"
    expect(driver, totals, [0, 2 * clients * each])


WORKLOADS: dict[str, Callable[[neo4j.Driver, random.Random, int], None]] = {
    "one-type": lambda driver, rng, scale: entities(driver, rng, scale, labels=1, types=1),
    "many-types": lambda driver, rng, scale: entities(
        driver, rng, scale, 300 * scale, 2000 * scale
    ),
    "few-keys": lambda driver, rng, scale: records(driver, rng, scale, keys=5),
    "many-keys": lambda driver, rng, scale: records(driver, rng, scale, 5000 * scale),
    "upserts": upserts,
    "transfers": transfers,
}


def main(url: str, workload: str, seed: str = "1", scale: str = "1") -> None:
    with neo4j.GraphDatabase.driver(url, notifications_min_severity="OFF") as driver:
        expect(driver, "MATCH (n) RETURN count(n)", 0)
        start = time.monotonic()
        WORKLOADS[workload](driver, random.Random(int(seed)), int(scale))
        print(json.dumps({"workload": workload, "seconds": round(time.monotonic() - start, 2)}))


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[2] not in WORKLOADS:
        sys.exit(f"{__doc__}\nWorkloads: {', '.join(WORKLOADS)}")
    main(*sys.argv[1:])
