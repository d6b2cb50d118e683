"""Times one import, and counts what it stored."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from peers import CompareError
from peers.imports.files import EDGES, NODES
from peers.results import KITH

LADYBUG = "ladybug"

_BENCH = Path(__file__).resolve().parents[2]
_KITH = str(_BENCH.parent / "kith")
_LADYBUG = [sys.executable, "-m", "peers.imports.ladybug_side"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: float


def build_kith() -> None:
    """The launcher builds on first use, which must not be timed."""
    run([_KITH, "--version"], Path.cwd())


def measure(engine: str, files: Path, nodes: int, edges: int) -> Cost:
    """Imports into a new database, which a second process must find complete."""
    with TemporaryDirectory(dir=files) as folder:
        cost, counts = IMPORTERS[engine](files, str(Path(folder, "db")))
    if counts != [nodes, edges]:
        raise CompareError(f"{engine} stored {counts} nodes and edges, not {[nodes, edges]}.")
    return cost


def run(command: Sequence[str], folder: Path) -> tuple[Cost, str]:
    """A process's cost and output. Its peak is never below this process's own, which is small."""
    with TemporaryFile("w+", encoding="utf-8") as out, TemporaryFile("w+", encoding="utf-8") as err:
        environment = {**os.environ, "PYTHONPATH": str(_BENCH)}
        start = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=out, stderr=err
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if process.returncode != 0:
            raise CompareError(
                f"{' '.join(command)} failed with exit status {process.returncode}:\n{err.read()}"
            )
        return Cost(seconds, usage.ru_maxrss * 1024), out.read()


def _kith(files: Path, database: str) -> tuple[Cost, list[int]]:
    inputs = ["--nodes", f"N={NODES}", "--edges", f"E=N,N,{EDGES}"]
    cost, _ = run([_KITH, "import", database, *inputs], files)
    _, info = run([_KITH, "info", database], files)
    counts = re.findall(r"^(?:N|N-E-N) +([\d,]+) ", info, re.MULTILINE)
    return cost, [int(count.replace(",", "")) for count in counts]


def _ladybug(files: Path, database: str) -> tuple[Cost, list[int]]:
    cost, _ = run([*_LADYBUG, "load", database], files)
    _, counts = run([*_LADYBUG, "count", database], files)
    return cost, [int(count) for count in counts.split()]


IMPORTERS: dict[str, Callable[[Path, str], tuple[Cost, list[int]]]] = {
    KITH: _kith,
    LADYBUG: _ladybug,
}
