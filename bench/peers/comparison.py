"""Runs the engines one at a time on the same files."""

import os
import platform
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import READS, CompareError, jvm
from peers.calls import read_calls
from peers.dataset import stage
from peers.engines import PEERS
from peers.measure import measure_peer
from peers.results import FLOOR, KITHS, TITLES, Results
from peers.split import split


def compare(
    source: Path | None, rows: int, engines: list[str], floor: Path | None, saved: Results | None
) -> Results:
    """Measures `engines` and the floor; the other engines keep their figures from `saved`."""
    run = describe_run()
    with TemporaryDirectory(prefix="kith-compare-") as folder:
        scratch = Path(folder).resolve()
        say("Preparing the data")
        if source is None:
            source = scratch / "generated at scale 1"
            jvm.generate(source)
        data = stage(source, scratch / "data")
        calls = {read: read_calls(data.parameter_file(read), rows) for read in READS}
        results = saved or Results(
            source.resolve().name, data.fingerprint(), data.csv_bytes(), rows
        )
        if (results.fingerprint, results.rows) != (data.fingerprint(), rows):
            raise CompareError(
                f"the saved results are for the data '{results.data}' with --rows {results.rows}."
                " Give the same data and rows, or leave out --from."
            )

        measured = {}
        for name, flags in KITHS.items():
            if name in engines:
                say(f"Measuring {TITLES[name]}")
                measured[name] = jvm.measure_kith(data, rows, scratch, *flags)
        if floor:
            say("Measuring the floor")
            measured[FLOOR] = jvm.measure_floor(floor, data, rows)
        if peers := [name for name in PEERS if name in engines]:
            say("Splitting the data into the peers' tables")
            split(data, scratch / "tables")
        for name in peers:
            say(f"Measuring {TITLES[name]}")
            with TemporaryDirectory(dir=scratch) as database:
                measured[name] = measure_peer(name, scratch / "tables", Path(database), calls)

    for name, measurement in measured.items():
        measurement.run = run
        results.engines[name] = measurement
    return results


def describe_run() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC, {os.cpu_count()} {platform.machine()} cores"


def say(step: str) -> None:
    print(f"{step}...", file=sys.stderr)
