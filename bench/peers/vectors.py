"""Times the building of a vector index on an empty server, and searches in it.

    python -m peers.vectors BOLT_URL

It prints the times and the recall as JSON. It works on Neo4j too.
"""

import json
import sys
import time
from statistics import mean, median

import neo4j
import numpy as np

from peers.writes import expect, send

VECTORS = 100_000
DIMENSIONS = 384
CENTRES = 200
NEAREST = 10
WARM_UP = 1000
SEARCHES = 200


def clustered(count: int) -> np.ndarray:
    """Unit vectors around a few centres, as the embeddings of texts on a few topics are."""
    rng = np.random.default_rng(1)
    centres = rng.normal(size=(CENTRES, DIMENSIONS))
    points = centres[rng.integers(CENTRES, size=count)] + rng.normal(size=(count, DIMENSIONS))
    return np.asarray(points / np.linalg.norm(points, axis=1, keepdims=True))


def build(driver: neo4j.Driver) -> float:
    start = time.monotonic()
    driver.execute_query(
        "CREATE VECTOR INDEX near FOR (n:Text) ON n.embedding OPTIONS {indexConfig: "
        "{`vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine'}}",
        dimensions=DIMENSIONS,
    )
    driver.execute_query("CALL db.awaitIndexes(1800)")
    return time.monotonic() - start


def search(session: neo4j.Session, vector: list[float]) -> tuple[float, set[int]]:
    statement = "CALL db.index.vector.queryNodes('near', $k, $vector) YIELD node RETURN node.id"
    start = time.monotonic()
    found = session.run(statement, k=NEAREST, vector=vector).value()
    return time.monotonic() - start, set(found)


def main(url: str) -> None:
    stored, probes = np.split(clustered(VECTORS + WARM_UP + SEARCHES), [VECTORS])
    with neo4j.GraphDatabase.driver(url, notifications_min_severity="OFF") as driver:
        expect(driver, "MATCH (n) RETURN count(n)", 0)
        send(
            driver,
            "CREATE (n:Text {id: row.id}) "
            "WITH n, row CALL db.create.setNodeVectorProperty(n, 'embedding', row.vector)",
            [{"id": i, "vector": vector} for i, vector in enumerate(stored.tolist())],
        )
        build_seconds = build(driver)
        with driver.session() as session:
            answers = [search(session, probe) for probe in probes.tolist()][WARM_UP:]
    seconds, found = zip(*answers, strict=True)
    exact = np.argsort(-probes[WARM_UP:] @ stored.T)[:, :NEAREST].tolist()
    hits = mean(len(ids.intersection(nearest)) for ids, nearest in zip(found, exact, strict=True))
    figures = {
        "build_seconds": build_seconds,
        "search_ms": 1000 * median(seconds),
        "recall": hits / NEAREST,
    }
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
