"""LadybugDB's process: `load DB` copies the files in the working directory, `count DB` counts."""

import sys
from typing import Any

import ladybug

from peers.imports.files import EDGES, NODES

STATEMENTS = {
    "load": [
        "CREATE NODE TABLE N(id INT64 PRIMARY KEY, name STRING, stock INT32, price DOUBLE,"
        " added DATE)",
        "CREATE REL TABLE E(FROM N TO N, weight DOUBLE, since DATE)",
        f"COPY N FROM '{NODES}' (header=true)",
        f"COPY E FROM '{EDGES}' (header=true)",
        "CHECKPOINT",
    ],
    "count": ["MATCH (n:N) RETURN count(*)", "MATCH (:N)-[e:E]->(:N) RETURN count(*)"],
}


def main(action: str, path: str) -> None:
    database = ladybug.Database(path, buffer_pool_size=4 << 30)
    connection = ladybug.Connection(database)
    for statement in STATEMENTS[action]:
        result: Any = connection.execute(statement)
        print(result.get_next()[0] if result.has_next() else "")
    connection.close()
    database.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
