"""The command line of bench/compare."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from peers import READS, chart, table
from peers.comparison import compare
from peers.options import ENGINES, add_shared, check_shared, run
from peers.results import CYPHER, PLAIN, Results

DEFAULT_ROWS = 30


def main() -> int:
    options = _options()
    results = Results.load(options.saved) if options.saved else None
    if results is None or _names_a_run(options):
        rows = options.rows or (results.rows if results else DEFAULT_ROWS)
        engines = options.engines or ([] if results else ENGINES)
        engines = [*engines, *[CYPHER] * options.cypher, *[PLAIN] * options.no_derived]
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
        epilog="'bench/compare adhoc' times everyday Cypher, 'bench/compare import' times"
        " CSV imports, and 'bench/compare bi' times SNB BI.",
    )
    add = parser.add_argument
    add("data", nargs="?", type=Path, metavar="DATA", help="default: generated at scale 1")
    add("--rows", type=int, metavar="N", help=f"parameter rows per query (default {DEFAULT_ROWS})")
    add("--cypher", action="store_true", help="also run Kith's reads as Cypher statements")
    add("--no-derived", action="store_true", help="also run them in Cypher with keys only")
    add("--floor", type=Path, metavar="Floor.java", help="also run this program, as a lower bound")
    add(
        "--from",
        dest="saved",
        type=Path,
        metavar="FILE",
        help="start from saved results, and run only the engines that other options name",
    )
    add_shared(parser)
    options = parser.parse_args()
    check_shared(parser, options)
    if options.rows is not None and options.rows < 1:
        parser.error("--rows must be at least 1")
    if options.saved and (options.data or options.rows) and not _names_a_run(options):
        parser.error(
            "with --from, DATA and --rows need --engines, --cypher, --no-derived or --floor"
        )
    if options.data and not options.data.is_dir():
        parser.error(f"{options.data}: no such folder")
    if options.floor and not options.floor.is_file():
        parser.error(f"{options.floor}: no such file")
    return options


def _names_a_run(options: Namespace) -> bool:
    return bool(options.engines or options.cypher or options.no_derived or options.floor)


if __name__ == "__main__":
    run(main)
