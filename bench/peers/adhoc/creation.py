"""The Cypher that creates the graph, as a user of Neo4j's drivers would write it."""

import csv
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from peers.adhoc import Parameters
from peers.adhoc.schema import EDGES, NODES, key, types

BATCH_ROWS = 10_000
CONSTRAINTS = [
    f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.{key(label)} IS UNIQUE" for label in NODES
]
# JSON has no dates, so a date travels as text and the statement converts it.
PARSERS: dict[str, Callable[[str], Any]] = {
    "INT64": int,
    "DOUBLE": float,
    "STRING": str,
    "DATE": str,
}


def statements(data: Path) -> Iterator[tuple[str, Parameters]]:
    """The nodes and then the edges, in batches."""
    for label, columns in NODES.items():
        create = f"CREATE (:{label}{_properties(types(columns))})"
        yield from _batches(create, data / f"{label}.csv", types(columns))
    for kind, (start, end, columns) in EDGES.items():
        ends = {"start": types(NODES[start])[key(start)], "end": types(NODES[end])[key(end)]}
        create = (
            f"MATCH (a:{start} {{{key(start)}: row.start}}), (b:{end} {{{key(end)}: row.end}})"
            f" CREATE (a)-[:{kind}{_properties(types(columns))}]->(b)"
        )
        yield from _batches(create, data / f"{kind}.csv", ends | types(columns))


def _properties(columns: dict[str, str]) -> str:
    entries = [
        f"{name}: date(row.{name})" if kind == "DATE" else f"{name}: row.{name}"
        for name, kind in columns.items()
    ]
    return f" {{{', '.join(entries)}}}" if entries else ""


def _batches(create: str, file: Path, columns: dict[str, str]) -> Iterator[tuple[str, Parameters]]:
    with file.open(encoding="utf-8", newline="") as lines:
        rows = (_row(cells, columns) for cells in islice(csv.reader(lines), 1, None))
        while batch := list(islice(rows, BATCH_ROWS)):
            yield f"UNWIND $rows AS row {create}", {"rows": batch}


def _row(cells: list[str], columns: dict[str, str]) -> dict[str, Any]:
    named = zip(columns.items(), cells, strict=True)
    return {name: PARSERS[kind](cell) for (name, kind), cell in named if cell}
