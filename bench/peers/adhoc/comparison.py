"""Runs the engines one at a time on the same generated files."""

import json
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from peers.adhoc.data import generate
from peers.adhoc.kith import CreatedKith, Kith
from peers.adhoc.peer import Peer
from peers.adhoc.process import Engine, Setup
from peers.adhoc.report import NAMES
from peers.adhoc.results import CREATED, GROWN, GROWTH, ONE_THREAD, Results
from peers.adhoc.timing import Pace, measure
from peers.adhoc.workload import Query
from peers.comparison import describe_run, say
from peers.engines import PEERS
from peers.results import KITH


@dataclass(frozen=True)
class Settings:
    scale: float
    seed: int
    threads: int
    memory_bytes: int
    pace: Pace
    kith: Path


def compare(names: list[str], queries: list[Query], settings: Settings, work: Path) -> Results:
    """Measures the engines in `names`, where a variant of Kith comes after Kith."""
    titles = [query.name for query in queries]
    results = Results(settings.scale, settings.seed, settings.threads, describe_run(), titles)
    for name in names:
        data = _data(work, settings.scale * (GROWTH if name == GROWN else 1), settings.seed)
        values = json.loads((data / "parameters.json").read_bytes())
        jobs = {query.name: (query.text(name), query.calls(values)) for query in queries}
        say(f"Measuring {NAMES[name]}")
        setup = Setup(data, work / name, settings.threads, settings.memory_bytes)
        engine = _engine(name, setup, settings.kith)
        results.columns[name] = measure(engine, jobs, settings.pace, load=name != ONE_THREAD)
        if name in PEERS:
            results.columns[name].version = version(name)
    return results


def _data(work: Path, scale: float, seed: int) -> Path:
    folder = work / f"scale-{scale:g}"
    if not folder.exists():
        say(f"Generating the data at scale {scale:g}")
        generate(folder, scale, seed)
    return folder


def _engine(name: str, setup: Setup, kith: Path) -> Engine:
    if name in PEERS:
        return Peer(setup, name)
    if name == ONE_THREAD:
        return Kith(replace(setup, database=setup.database.with_name(KITH), threads=1), kith)
    return (CreatedKith if name == CREATED else Kith)(setup, kith)
