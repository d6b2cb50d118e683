"""Writes the seeded CSV files that both engines import."""

from datetime import date, timedelta
from pathlib import Path
from random import Random

NODES = "nodes.csv"
EDGES = "edges.csv"
EDGES_PER_NODE = 10

_KEY_RANGE = 10**12
_KEY_STEP = 618_033_988_749  # shares no factor with the range, so no two nodes share a key


def write(folder: Path, edges: int) -> int:
    """Writes this many edges among a tenth as many nodes, and returns the number of nodes."""
    nodes = edges // EDGES_PER_NODE
    random = Random(edges).random  # the one method whose sequence Python promises to keep
    days = [str(date(2000, 1, 1) + timedelta(day)) for day in range(9000)]

    with (folder / NODES).open("w", encoding="ascii", newline="") as file:
        file.write("id,name,stock,price,added\n")
        file.writelines(
            f"{_key(node)},Product {int(random() * 2**32):x},{int(random() * 1000)},"
            f"{random() * 500:.2f},{days[int(random() * len(days))]}\n"
            for node in range(nodes)
        )
    with (folder / EDGES).open("w", encoding="ascii", newline="") as file:
        file.write("source,target,weight,since\n")
        # The powers make hubs: of a million nodes, the first is the target of 1% of the edges.
        file.writelines(
            f"{_key(int(random() ** 2 * nodes))},{_key(int(random() ** 3 * nodes))},"
            f"{random():.4f},{days[int(random() * len(days))]}\n"
            for _ in range(edges)
        )
    return nodes


def _key(node: int) -> int:
    return node * _KEY_STEP % _KEY_RANGE
