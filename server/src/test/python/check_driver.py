"""Drives a server of its own with the official Python driver. Usage: check_driver.py KITH"""

import logging
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytz
from neo4j import Driver, GraphDatabase, ManagedTransaction
from neo4j.exceptions import Neo4jError
from neo4j.time import Date, DateTime, Duration, Time

USER = ("ann", "open sesame")


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise AssertionError(f"expected {wanted!r}, but found {found!r}")


@contextmanager
def fails_with(status: str) -> Iterator[None]:
    try:
        yield
    except Neo4jError as error:
        expect(error.code, status)
    else:
        raise AssertionError(f"expected {status}")


@contextmanager
def server(kith: str, folder: Path) -> Iterator[str]:
    """Serves one city on free ports of loopback, and yields Bolt's URL."""
    db, cities = folder / "db", folder / "City.csv"
    cities.write_text("name:ID,:LABEL\nLyon,City\n")
    subprocess.run([kith, "import", db, "--nodes", cities], check=True, stdout=subprocess.DEVNULL)
    add: list[str | Path] = [kith, "user", "add", db, USER[0], "--role", "writer"]
    subprocess.run(add, check=True, input=USER[1], text=True, stdout=subprocess.DEVNULL)
    serve: list[str | Path] = [kith, "serve", db, "--port", "0", "--bolt-port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield next(line.split()[-1] for line in process.stdout if "bolt://" in line)
        finally:
            process.terminate()
    expect(process.returncode, 0)


def values_come_back_as_they_were_sent(driver: Driver) -> None:
    moment = DateTime(2024, 7, 1, 2, 30, 1, 999_999_999)
    values = [
        *(None, True, -(2**63), 0.5, "Zoë" * 30_000, {"a": [1]}),
        *(Date(2024, 2, 29), Time(1, 2, 3, 4), Time(1, 2, 3, tzinfo=pytz.FixedOffset(-90))),
        *(moment, pytz.timezone("Europe/Paris").localize(moment)),
        Duration(months=14, days=-3, seconds=5, nanoseconds=7),
    ]
    expect(driver.execute_query("RETURN $values", values=values).records[0][0], values)


def paths_and_summaries_are_understood(driver: Driver) -> None:
    records, summary, _ = driver.execute_query(
        "MATCH (c:City) CREATE p = (c)<-[:ON {km: 2}]-(:River {name: 'Saône'}) RETURN p"
    )
    (edge,) = records[0]["p"].relationships
    expect((edge.start_node["name"], edge.type, edge["km"]), ("Saône", "ON", 2))
    expect((edge.end_node["name"], edge.end_node.labels), ("Lyon", {"City"}))
    expect((summary.query_type, summary.counters.relationships_created), ("rw", 1))
    summary = driver.execute_query("PROFILE MATCH (c:City) RETURN c").summary
    expect(summary.profile and summary.profile["rows"], 1)
    summary = driver.execute_query("MATCH (c:Citty) RETURN c").summary
    expect(sum("Citty" in it.status_description for it in summary.gql_status_objects), 1)


def transactions_are_all_or_nothing(driver: Driver) -> None:
    def count(tx: ManagedTransaction) -> int:
        return len(list(tx.run("MATCH (s:Stop) RETURN s")))

    with driver.session(fetch_size=7) as session:
        with session.begin_transaction() as tx:
            tx.run("CREATE (:Stop)")
            tx.rollback()
        expect(session.execute_read(count), 0)
        session.execute_write(lambda tx: tx.run("UNWIND range(1, 50) AS i CREATE (:Stop)"))
        with fails_with("Neo.ClientError.Statement.SyntaxError"), session.begin_transaction() as tx:
            tx.run("CREATE (:Stop)")
            tx.run("RETRUN 1")
        with fails_with("Neo.ClientError.Statement.AccessMode"):
            session.execute_read(lambda tx: tx.run("CREATE (:Stop)"))
        session.run("MATCH (s:Stop) WITH s LIMIT 10 DELETE s").consume()
        expect(session.execute_read(count), 40)


def main(kith: str) -> None:
    logging.getLogger("neo4j.notifications").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder, server(kith, Path(folder)) as url:
        with GraphDatabase.driver(url, auth=USER) as driver:
            values_come_back_as_they_were_sent(driver)
            paths_and_summaries_are_understood(driver)
        with GraphDatabase.driver(url.replace("bolt", "neo4j"), auth=USER) as driver:
            transactions_are_all_or_nothing(driver)
        with (
            GraphDatabase.driver(url, auth=(USER[0], "shut sesame")) as driver,
            fails_with("Neo.ClientError.Security.Unauthorized"),
        ):
            driver.verify_connectivity()
    print("The Python driver works.")


if __name__ == "__main__":
    main(sys.argv[1])
