"""Takes each engine through the same steps: load, the first day, the reads, the other days."""

import json
import resource
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import fmean

from peers import jvm
from peers.bi import VARIANTS, answers
from peers.bi.answers import Answer
from peers.bi.dataset import DataSet
from peers.bi.duck import Duck


@dataclass
class Run:
    """The dictionaries are by variant."""

    load_seconds: float
    batch_seconds: list[float]
    peak_resident_bytes: int = 0
    mean_us: dict[str, float] = field(default_factory=dict)
    one_thread_us: dict[str, float] = field(default_factory=dict)
    unfinished: dict[str, str] = field(default_factory=dict)
    different: list[str] = field(default_factory=list)


def run_kith(
    data: DataSet, rows: int, batches: int, threads: int, flags: list[str], scratch: Path
) -> tuple[Run, Iterable[Answer]]:
    report, results = scratch / "kith.json", scratch / "kith-results"
    sizes = ("--rows", rows, "--batches", batches, "--threads", threads)
    outputs = ("--results", results, "--json", report)
    jvm.kith("bench", "bi", data.folder, *sizes, *flags, "--scaling", *outputs)
    figures = json.loads(report.read_bytes())
    run = Run(
        figures["load_seconds"],
        figures["batch_seconds"],
        figures["peak_resident_bytes"],
        figures["mean_us"],
        figures.get("one_thread_us", {}),
    )
    return run, answers.read(results / "results.csv")


def run_duckdb(duck: Duck, data: DataSet, rows: int, days: int, kith: Iterable[Answer]) -> Run:
    calls = {variant: data.calls(variant, rows) for variant in VARIANTS}
    # A variant's first answers are the power test's; later ones follow other days.
    expected: dict[str, list[answers.Rows]] = {variant: [] for variant in VARIANTS}
    for answer in kith:
        if len(expected[answer.variant]) < len(calls[answer.variant]):
            expected[answer.variant].append(answer.rows)

    batches = data.days()[:days]
    run = Run(_seconds(duck.load), [_batch_seconds(duck, day) for day in batches[:1]])
    for variant in filter(calls.get, VARIANTS):
        try:
            _warm_up(duck, variant, calls[variant])
            found, seconds = zip(*(duck.read(variant, c) for c in calls[variant]), strict=True)
        except TimeoutError as error:
            run.unfinished[variant] = str(error)
            continue
        run.mean_us[variant] = fmean(seconds) * 1e6
        wanted = expected[variant]
        if len(found) != len(wanted) or not all(map(answers.same, found, wanted)):
            run.different.append(variant)
    run.batch_seconds += [_batch_seconds(duck, day) for day in batches[1:]]
    run.peak_resident_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return run


def _batch_seconds(duck: Duck, day: str) -> float:
    seconds = _seconds(partial(duck.apply, day))
    duck.checkpoint()
    return seconds


def _warm_up(duck: Duck, variant: str, calls: list[dict[str, str]]) -> None:
    """One pass, cut short after a second."""
    spent = 0.0
    for call in calls:
        spent += duck.read(variant, call)[1]
        if spent > 1:
            return


def _seconds(step: Callable[[], None]) -> float:
    start = time.perf_counter()
    step()
    return time.perf_counter() - start
