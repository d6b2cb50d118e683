"""Times the built-in algorithms beside NetworKit's, on a generated graph.

    python -m peers.algorithms FILE [BOLT_URL]

FILE alone writes the graph's edges to that new CSV file. With the URL of a server that has
imported it, this times both and prints a table.
"""

import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import neo4j
import networkit as nk
import numpy as np

from peers.table import figure, markdown
from peers.writes import expect

NODES = 1_000_000
THREADS = 2
ROUNDS = 20
SAMPLES = 8


class Pair(NamedTuple):
    """One of Kith's procedures, and NetworKit's algorithm for the same job."""

    procedure: str
    parameters: dict[str, object]
    rival: Callable[[], nk.base.Algorithm]


def generate(file: Path) -> None:
    nk.setSeed(1, True)
    lfr = nk.generators.LFRGenerator(NODES)
    lfr.generatePowerlawDegreeSequence(20, 200, -2)
    lfr.generatePowerlawCommunitySizeSequence(200, 2000, -1)
    lfr.setMu(0.3)
    edges = np.array(list(lfr.generate().iterEdges()))
    # The generator has no directions, and one order for all edges would leave no cycle.
    rng = np.random.default_rng(1)
    weighted = np.column_stack([rng.permuted(edges, axis=1), rng.integers(1, 100, len(edges))])
    with file.open("x") as out:
        np.savetxt(out, weighted, "%d", ",", header="source,target,weight", comments="")


def pairs(edges: np.ndarray) -> list[Pair]:
    sources, targets, weights = np.ascontiguousarray(edges.T)
    directed = nk.GraphFromCoo((sources, targets), NODES, directed=True)
    plain = nk.GraphFromCoo((sources, targets), NODES)
    weighted = nk.GraphFromCoo((weights.astype(float), (sources, targets)), NODES, weighted=True)

    def pagerank() -> nk.base.Algorithm:
        algorithm = nk.centrality.PageRank(directed, tol=0)
        algorithm.maxIterations = ROUNDS
        return algorithm

    centrality, community, components = nk.centrality, nk.community, nk.components
    both: dict[str, object] = {"direction": "both"}
    return [
        Pair("pagerank", {"rounds": ROUNDS}, pagerank),
        Pair("components", {}, lambda: components.ParallelConnectedComponents(plain)),
        Pair("strong_components", {}, lambda: components.StronglyConnectedComponents(directed)),
        Pair("core_numbers", {}, lambda: centrality.CoreDecomposition(plain)),
        Pair("clustering", {}, lambda: centrality.LocalClusteringCoefficient(plain, turbo=True)),
        Pair("communities", {}, lambda: community.PLP(plain)),
        Pair("louvain", {}, lambda: community.PLM(plain, refine=True)),
        Pair("leiden", {}, lambda: community.ParallelLeiden(plain)),
        Pair("distances", {"from": 0, **both}, lambda: nk.distance.BFS(plain, 0, False)),
        Pair("spanning_tree", {"weight": "weight"}, lambda: nk.graph.KruskalMSF(weighted)),
        Pair(
            "betweenness",
            {"samples": SAMPLES, **both},
            lambda: centrality.EstimateBetweenness(plain, SAMPLES, parallel=True),
        ),
    ]


def measure(driver: neo4j.Driver, pair: Pair) -> tuple[float, float]:
    def better_of_two(call: Callable[[], object]) -> float:
        return min(timeit.repeat(call, repeat=2, number=1))

    statement = f"CALL {pair.procedure}($p) YIELD nodeId RETURN nodeId"
    return (
        better_of_two(partial(driver.execute_query, statement, p={**pair.parameters, "limit": 1})),
        better_of_two(lambda: pair.rival().run()),
    )


def compare(file: Path, url: str) -> None:
    nk.setNumberOfThreads(THREADS)
    edges = np.loadtxt(file, np.int64, delimiter=",", skiprows=1)
    with neo4j.GraphDatabase.driver(url) as driver:
        expect(driver, "MATCH ()-[r]->() RETURN count(r)", len(edges))
        times = {pair.procedure: measure(driver, pair) for pair in pairs(edges)}
    ratios = [theirs / ours for ours, theirs in times.values()]
    columns = [
        ["s", *times, "Geometric mean"],
        ["Kith", *(figure(ours) for ours, _ in times.values()), ""],
        [f"NetworKit {nk.__version__}", *(figure(theirs) for _, theirs in times.values()), ""],
        ["NetworKit ÷ Kith", *(f"{figure(r)}×" for r in [*ratios, geometric_mean(ratios)])],
    ]
    print("\n".join(markdown(columns)))


if __name__ == "__main__":
    match sys.argv[1:]:
        case [path]:
            generate(Path(path))
        case [path, address]:
            compare(Path(path), address)
        case _:
            sys.exit(__doc__)
