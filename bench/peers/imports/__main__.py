"""The command line of bench/compare import."""

import os
import platform
import sys
from argparse import ArgumentParser, Namespace
from importlib.metadata import version
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from peers import CompareError
from peers.imports import files, report, runs
from peers.imports.runs import IMPORTERS, Cost
from peers.results import KITH, TITLES


def main() -> None:
    options = _options()
    engines = [engine for engine in IMPORTERS if engine in options.engines]
    if KITH in engines:
        runs.build_kith()
    print(report.render({size: _measure(size, engines, options.runs) for size in options.edges}))
    print(
        f"\n- Medians of {options.runs}, on {os.cpu_count()} {platform.machine()} cores, with"
        f" LadybugDB {version('ladybug')}.\n- Every database held all the nodes and edges."
    )


def _measure(edges: int, engines: list[str], repeats: int) -> dict[str, Cost]:
    costs: dict[str, list[Cost]] = {engine: [] for engine in engines}
    with TemporaryDirectory(prefix="kith-compare-") as scratch:
        folder = Path(scratch).resolve()
        print(f"Writing {edges:,} edges...", file=sys.stderr)
        nodes = files.write(folder, edges)
        # The engines take turns, so that a slow spell of the machine falls on both.
        for engine in engines * repeats:
            print(f"Measuring {TITLES[engine]}...", file=sys.stderr)
            costs[engine].append(runs.measure(engine, folder, nodes, edges))
    return {
        engine: Cost(median(c.seconds for c in each), median(c.peak_bytes for c in each))
        for engine, each in costs.items()
    }


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="bench/compare import",
        description="Times kith import and LadybugDB's COPY FROM on generated CSV files, and prints"
        " one table. The exit status is 1 if a database lacks a node or an edge.",
    )
    add = parser.add_argument
    sizes = [1_000_000, 10_000_000]
    add("--edges", type=int, nargs="+", default=sizes, metavar="N", help="default: %(default)s")
    add("--runs", type=int, default=3, metavar="N", help="imports of each size (default 3)")
    add(
        "--engines",
        type=lambda text: text.split(","),
        default=list(IMPORTERS),
        metavar="A,B",
        help=f"run only some of {','.join(IMPORTERS)}",
    )
    options = parser.parse_args()
    if unknown := set(options.engines) - set(IMPORTERS):
        parser.error(f"unknown engine '{min(unknown)}': choose from {','.join(IMPORTERS)}")
    if min(options.edges) < files.EDGES_PER_NODE:
        parser.error(f"--edges must be at least {files.EDGES_PER_NODE}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    return options


if __name__ == "__main__":
    try:
        main()
    except (CompareError, OSError) as error:
        sys.exit(f"compare: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
