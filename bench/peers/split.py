"""Rewrites a data set as one headerless file per table, which is what the peers' COPY reads."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from operator import itemgetter
from pathlib import Path

from peers import CompareError
from peers.dataset import DataSet, numbered_rows
from peers.graph import EDGES, NODES, Edge, Node

BIRTHDAY, CITY = 4, 8


def split(data: DataSet, folder: Path) -> None:
    folder.mkdir()
    tables: list[Node | Edge] = [*NODES, *EDGES]
    for source in dict.fromkeys(table.source for table in tables):
        with ExitStack() as stack:
            outputs = [
                (
                    itemgetter(*table.fields),
                    isinstance(table, Node),
                    stack.enter_context((folder / f"{table.name}.csv").open("w", encoding="utf-8")),
                )
                for table in tables
                if table.source == source
            ]
            for row in _rows(data, source):
                for pick, is_node, output in outputs:
                    values = pick(row)
                    if is_node or values[1]:  # an empty end is an absent link
                        output.write("|".join(values) + "\n")


def _rows(data: DataSet, source: str) -> Iterator[list[str]]:
    for part in data.parts(source):
        rows = numbered_rows(part)
        _, header = next(rows, (0, []))
        for number, row in rows:
            try:
                if len(row) != len(header):
                    raise ValueError(f"{len(row)} fields, but the header has {len(header)}")
                if source == "person":  # IC10 needs a calendar date; the city moves to the end
                    birthday = date(1970, 1, 1) + timedelta(milliseconds=int(row[BIRTHDAY]))
                    row[BIRTHDAY] = str(birthday)
                    row.append(row.pop(CITY))
            except (ValueError, OverflowError) as error:
                raise CompareError(f"{part.name}, line {number}: {error}.") from None
            yield row
