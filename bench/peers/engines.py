"""How each peer is opened, loaded and queried. A process imports only the peer that it runs."""

import logging
import os
from pathlib import Path
from typing import Any, Protocol

from peers import ladybug_queries, neug_queries
from peers.answers import Rows
from peers.calls import Parameters
from peers.graph import EDGES, NODES

ALL_CORES = 0


class Engine(Protocol):
    queries: dict[str, str]

    def __init__(self, database: Path) -> None: ...

    def load(self) -> None:
        """Creates the tables and fills them from the files in the working directory."""

    def read(self, statement: str, parameters: Parameters) -> Rows: ...

    def close(self) -> None: ...


def _copies(options: str) -> list[str]:
    # The names are relative, so that no user's path has to be quoted in two dialects.
    nodes = [f"COPY {node.label} FROM '{node.name}.csv' ({options})" for node in NODES]
    return nodes + [
        f"COPY {edge.label} FROM '{edge.name}.csv'"
        f" (from='{edge.start}', to='{edge.end}', {options})"
        for edge in EDGES
    ]


class Neug:
    """NeuG has no prepare call; it caches each plan under the statement's text."""

    queries = neug_queries.QUERIES

    def __init__(self, database: Path, threads: int = ALL_CORES) -> None:
        os.environ.setdefault("GLOG_minloglevel", "2")  # NeuG otherwise logs as it works
        logging.disable(logging.INFO)
        import neug

        self.database = neug.Database(
            str(database), max_thread_num=threads, checkpoint_on_close=False
        )
        self.connection = self.database.connect()

    def load(self) -> None:
        tables = []
        for node in NODES:
            columns = node.columns.replace("TEXT", "VARCHAR(4096)")  # STRING stops at 256 bytes
            tables.append(f"CREATE NODE TABLE {node.label}({columns}, PRIMARY KEY(id))")
        for edge in EDGES:
            multiplicity = edge.multiplicity.replace("_", "_TO_")
            parts = [f"FROM {edge.start} TO {edge.end}", edge.column, multiplicity]
            statement = f"CREATE REL TABLE {edge.label}({', '.join(filter(None, parts))})"
            if edge.label in ("hasCreator", "hasMember"):  # sorted lists end a date filter early
                statement += f" WITH (sort_key_for_nbr = '{edge.column.split()[0]}')"
            tables.append(statement)
        self.fill(tables, _copies("header=false, delimiter='|', quoting=false, escaping=false"))

    def fill(self, tables: list[str], copies: list[str]) -> None:
        for statement in tables:
            self.connection.execute(statement)
        self.connection.begin_transaction()  # one checkpoint in all, not one per COPY
        for statement in copies:
            self.connection.execute(statement)
        self.connection.commit()

    def read(self, statement: str, parameters: Parameters) -> Rows:
        return list(self.connection.execute(statement, "read", parameters))

    def close(self) -> None:
        self.connection.close()
        self.database.close()


class Ladybug:
    """Ladybug's binding prepares a statement on first use and keeps it."""

    queries = ladybug_queries.QUERIES

    def __init__(self, database: Path, threads: int = ALL_CORES, pool_bytes: int = 4 << 30) -> None:
        import ladybug

        self.database = ladybug.Database(
            database / "graph", buffer_pool_size=pool_bytes, max_num_threads=threads
        )
        self.connection = ladybug.Connection(self.database)

    def load(self) -> None:
        tables = []
        for node in NODES:
            columns = node.columns.replace("TEXT", "STRING")
            tables.append(f"CREATE NODE TABLE {node.label}({columns}, PRIMARY KEY(id))")
        for label, edge in {edge.label: edge for edge in EDGES}.items():
            ends = [f"FROM {e.start} TO {e.end}" for e in EDGES if e.label == label]
            parts = [*ends, edge.column, edge.multiplicity]
            tables.append(f"CREATE REL TABLE {label}({', '.join(filter(None, parts))})")
        # Quoting cannot be turned off, so it is given a character that the data never holds.
        options = "header=false, delim='|', quote='\x01', escape='\x01', auto_detect=false"
        self.fill(tables, _copies(options))

    def fill(self, tables: list[str], copies: list[str]) -> None:
        for statement in (*tables, *copies, "CHECKPOINT"):
            self.connection.execute(statement)

    def read(self, statement: str, parameters: Parameters) -> Rows:
        result: Any = self.connection.execute(statement, parameters)
        return list(result.get_all())

    def close(self) -> None:
        self.connection.close()
        self.database.close()


PEERS: dict[str, type[Engine]] = {"neug": Neug, "ladybug": Ladybug}
