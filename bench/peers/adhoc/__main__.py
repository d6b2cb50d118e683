"""The command line of bench/compare adhoc."""

import math
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import CompareError, jvm
from peers.adhoc import report
from peers.adhoc.comparison import Settings, compare
from peers.adhoc.results import CREATED, GROWN, GROWTH, ONE_THREAD, Results
from peers.adhoc.timing import Pace
from peers.adhoc.workload import SUPPLIED, read_queries
from peers.options import ENGINES, add_shared, check_shared, names, run
from peers.results import KITH


def main() -> int:
    options = _options()
    results = Results.load(options.saved) if options.saved else _compare(options)
    print(report.render(results))
    if options.json:
        results.save(options.json)
    if options.chart:
        report.draw(results, options.chart)
    return int(not results.passed())


def _compare(options: Namespace) -> Results:
    queries = read_queries([SUPPLIED.get(name, Path(name)) for name in options.queries])
    if options.only:
        queries = [query for query in queries if any(part in query.name for part in options.only)]
        if not queries:
            raise CompareError(f"no query's name holds '{','.join(options.only)}'.")
    if options.kith is None:
        jvm.kith("--version")  # builds it, so that no load is charged for that
    settings = Settings(
        options.scale,
        options.seed,
        options.threads,
        options.memory << 30,
        Pace(options.warmup, options.runs),
        (options.kith or jvm.ROOT / "kith").absolute(),
    )
    chosen = [*(options.engines or ENGINES), *options.variants]
    # Kith's variants run straight after it, so that the machine has had little time to drift.
    order = dict.fromkeys([KITH, ONE_THREAD, CREATED, GROWN, *ENGINES])
    kept = nullcontext(options.keep) if options.keep else TemporaryDirectory(prefix="kith-compare-")
    with kept as work:
        return compare([n for n in order if n in chosen], queries, settings, Path(work).resolve())


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="bench/compare adhoc",
        description="Times everyday Cypher on Kith and its peers, on a generated graph with no"
        " index but its keys, and prints one table. The exit status is 1 if Kith fails a query,"
        " or if its rows match no peer's.",
    )
    add = parser.add_argument
    add("--scale", type=float, default=1, metavar="S", help="1, the default, has 5 million edges")
    add("--seed", type=int, default=1, metavar="N", help="the generator's seed (default 1)")
    add(
        "--queries",
        type=names,
        default=["everyday"],
        metavar="A,B",
        help=f"any of {','.join(SUPPLIED)} and files of your own (default everyday)",
    )
    add(
        "--only", type=names, metavar="A,B", help="only queries whose GROUP/NAME holds one of these"
    )
    for flag, variant, what in (
        ("--created", CREATED, "on the same graph created through Cypher"),
        ("--one-thread", ONE_THREAD, "on one thread"),
        ("--growth", GROWN, f"at {GROWTH} times the scale"),
    ):
        add(flag, dest="variants", action="append_const", const=variant, help=f"also Kith {what}")
    add("--threads", type=int, default=2, metavar="N", help="for each engine (default 2)")
    add("--memory", type=int, default=4, metavar="GIB", help="an engine's limit (default 4)")
    add("--warmup", type=float, default=2, metavar="S", help="seconds for each query (default 2)")
    add("--runs", type=int, default=7, metavar="N", help="timed runs of each call (default 7)")
    add("--kith", type=Path, metavar="FILE", help="the command to measure (default: this clone's)")
    add("--keep", type=Path, metavar="DIR", help="leave the data and databases in this new folder")
    add("--from", dest="saved", type=Path, metavar="FILE", help="show saved results; nothing runs")
    add_shared(parser)
    parser.set_defaults(variants=[])
    options = parser.parse_args()
    check_shared(parser, options)
    if not 0 < options.scale <= 100:
        parser.error("--scale must be above 0, and at most 100")
    if min(options.runs, options.threads, options.memory) < 1:
        parser.error("--runs, --threads and --memory must be at least 1")
    if options.seed < 0 or not 0 <= options.warmup < math.inf:
        parser.error("--seed and --warmup must be 0 or more")
    if options.variants and KITH not in (options.engines or ENGINES):
        parser.error("--created, --one-thread and --growth need kith among --engines")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep}: exists already; name a new folder")
    return options


if __name__ == "__main__":
    run(main)
