"""What the command lines of the Cypher comparisons share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from peers import CompareError
from peers.engines import PEERS
from peers.results import KITH

ENGINES = [KITH, *PEERS]


def names(text: str) -> list[str]:
    return text.split(",")


def add_shared(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--engines", type=names, metavar="A,B", help=f"run only some of {','.join(ENGINES)}")
    add("--json", type=Path, metavar="FILE", help="save the results")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the times")


def check_shared(parser: ArgumentParser, options: Namespace) -> None:
    if unknown := set(options.engines or []) - set(ENGINES):
        parser.error(f"unknown engine '{min(unknown)}': choose from {','.join(ENGINES)}")
    if options.chart and options.chart.suffix != ".svg":
        parser.error("the name after --chart must end in .svg")
    for output in (options.json, options.chart):
        if output and (output.is_dir() or not output.parent.is_dir()):
            parser.error(f"{output}: give a file in a folder that exists")


def run(main: Callable[[], int]) -> None:
    """Exits with the status of `main`, or with its failure's message."""
    try:
        sys.exit(main())
    except (CompareError, OSError) as error:
        sys.exit(f"compare: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
