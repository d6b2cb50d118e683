"""The command line of bench/compare."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from peers import READS, CompareError, chart, table
from peers.comparison import compare
from peers.engines import PEERS
from peers.results import CYPHER, KITH, Results

ENGINES = [KITH, *PEERS]
DEFAULT_ROWS = 30


def main() -> int:
    options = _options()
    results = Results.load(options.saved) if options.saved else None
    if results is None or _names_a_run(options):
        rows = options.rows or (results.rows if results else DEFAULT_ROWS)
        engines = options.engines or ([] if results else ENGINES)
        if options.cypher:
            engines = [*engines, CYPHER]
        results = compare(options.data, rows, engines, options.floor, results)
    print(table.render(results))
    if options.json:
        results.save(options.json)
    if options.chart:
        chart.draw(results, options.chart)
    return int(any(results.disagreement(name, read) for name in results.names for read in READS))


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="bench/compare",
        description="Times SNB's complex reads on Kith and its peers, and prints one table."
        " The exit status is 1 if their rows differ.",
        epilog="'bench/compare import' times CSV imports, and 'bench/compare bi' times SNB BI.",
    )
    add = parser.add_argument
    add("data", nargs="?", type=Path, metavar="DATA", help="default: generated at scale 1")
    add("--rows", type=int, metavar="N", help=f"parameter rows per query (default {DEFAULT_ROWS})")
    add("--json", type=Path, metavar="FILE", help="save the results")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the times")
    add("--cypher", action="store_true", help="also run Kith's reads as Cypher statements")
    add("--floor", type=Path, metavar="Floor.java", help="also run this program, as a lower bound")
    add("--engines", type=_names, metavar="A,B", help=f"run only some of {','.join(ENGINES)}")
    add(
        "--from",
        dest="saved",
        type=Path,
        metavar="FILE",
        help="start from saved results, and run only what --engines, --cypher and --floor name",
    )
    options = parser.parse_args()
    if unknown := set(options.engines or []) - set(ENGINES):
        parser.error(f"unknown engine '{min(unknown)}': choose from {','.join(ENGINES)}")
    if options.rows is not None and options.rows < 1:
        parser.error("--rows must be at least 1")
    if options.saved and (options.data or options.rows) and not _names_a_run(options):
        parser.error("with --from, DATA and --rows need --engines, --cypher or --floor")
    if options.data and not options.data.is_dir():
        parser.error(f"{options.data}: no such folder")
    if options.floor and not options.floor.is_file():
        parser.error(f"{options.floor}: no such file")
    if options.chart and options.chart.suffix != ".svg":
        parser.error("the name after --chart must end in .svg")
    for output in (options.json, options.chart):
        if output and (output.is_dir() or not output.parent.is_dir()):
            parser.error(f"{output}: give a file in a folder that exists")
    return options


def _names_a_run(options: Namespace) -> bool:
    return bool(options.engines or options.cypher or options.floor)


def _names(text: str) -> list[str]:
    return text.split(",")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CompareError, OSError) as error:
        sys.exit(f"compare: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
