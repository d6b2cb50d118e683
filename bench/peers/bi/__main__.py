"""The command line of bench/compare bi."""

import json
import os
import platform
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from peers import CompareError
from peers.bi import report, runs
from peers.bi.dataset import DataSet
from peers.bi.duck import Duck
from peers.bi.validation import validate


def main() -> bool:
    options = _options()
    data = DataSet(options.data)
    with TemporaryDirectory(prefix="kith-compare-") as folder:
        scratch = Path(folder)
        with closing(Duck(scratch / "bi.duckdb", data, options.threads, options.limit)) as duck:
            if options.validate:
                return validate(duck, data)
            return _compare(duck, data, options, scratch)


def _compare(duck: Duck, data: DataSet, options: Namespace, scratch: Path) -> bool:
    print("Measuring Kith...", file=sys.stderr)
    flags = ["--no-derived"] if options.no_derived else ["--cypher"] if options.cypher else []
    ours, answers = runs.run_kith(
        data, options.rows, options.batches, options.threads, flags, scratch
    )
    print("Measuring DuckDB...", file=sys.stderr)
    theirs = runs.run_duckdb(duck, data, options.rows, len(ours.batch_seconds), answers)
    print(report.render(ours, theirs))
    print(
        f"\n- Means of up to {options.rows} calls, on {options.threads} {platform.machine()}"
        f" threads, with DuckDB {duckdb.__version__}."
    )
    language = "Cypher" if flags else "Java"
    declared = "keys only" if options.no_derived else "derived data"
    print(f"- Kith's reads and batches ran in {language}, with {declared}.")
    if theirs.different:
        print(f"- The rows differ in BI {', '.join(theirs.different)}.")
    else:
        print("- Every read that finished returned the same rows on both.")
    if options.json:
        setup = {"rows": options.rows, "threads": options.threads, "version": duckdb.__version__}
        setup |= {"language": language, "declared": declared}
        figures = {**setup, "kith": asdict(ours), "duckdb": asdict(theirs)}
        options.json.write_text(json.dumps(figures, indent=2) + "\n", encoding="utf-8")
    return not theirs.different


def _options() -> Namespace:
    parser = ArgumentParser(
        prog="bench/compare bi",
        description="Times SNB BI's reads and batches on Kith and DuckDB, and prints one table."
        " The exit status is 1 if their rows differ.",
        epilog="example: bench/compare bi data --rows 5 --json bi.json",
    )
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help="a BI data set, with its parameters")
    add("--rows", type=int, default=10, metavar="N", help="calls of each variant (default 10)")
    add("--batches", type=int, default=3, metavar="N", help="days to apply (default 3)")
    cores = len(os.sched_getaffinity(0))
    add("--threads", type=int, default=cores, metavar="N", help="for each engine (default: all)")
    add("--limit", type=int, default=60, metavar="S", help="seconds for a DuckDB read (default 60)")
    add("--cypher", action="store_true", help="run Kith's side in Cypher, in place of Java")
    add("--no-derived", action="store_true", help="in Cypher, and with keys only")
    add("--json", type=Path, metavar="FILE", help="also save the figures")
    add("--validate", action="store_true", help="only check DuckDB's SQL against DATA/expected")
    options = parser.parse_args()
    for name in ("rows", "batches", "threads", "limit"):
        if getattr(options, name) < 1:
            parser.error(f"--{name} must be at least 1")
    if options.json and not options.json.parent.is_dir():
        parser.error(f"--json: there is no folder {options.json.parent}")
    return options


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (CompareError, OSError, duckdb.Error) as error:
        sys.exit(f"compare: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
