"""Times the queries on one engine."""

import json
import sys
import time
from dataclasses import dataclass
from decimal import Decimal
from statistics import fmean, median

from peers.adhoc import EngineError, Parameters
from peers.adhoc.process import Engine
from peers.adhoc.results import Column, Outcome

# Past this many seconds, a query gets only the fewest runs.
ENOUGH_SECONDS = 5
FEWEST_RUNS = 3
IDLE = "RETURN 1"

Job = tuple[str, list[Parameters]]


@dataclass(frozen=True)
class Pace:
    warmup_seconds: float
    runs: int


def measure(engine: Engine, jobs: dict[str, Job], pace: Pace, load: bool = True) -> Column:
    """Makes the engine's database, unless it has one, and times each statement on it."""
    column = Column()
    try:
        if load:
            start = time.perf_counter()
            engine.load()
            column.load_seconds = time.perf_counter() - start
            engine.peak_bytes = 0
        _time(engine, IDLE, [{}], Pace(pace.warmup_seconds, 5000))  # the path that all calls take
        for name, (text, calls) in jobs.items():
            column.outcomes[name] = outcome = _time(engine, text, calls, pace)
            print(f"  {name}: {outcome.error or f'{outcome.ms:.2f} ms'}", file=sys.stderr)
        column.idle_ms = _time(engine, IDLE, [{}], Pace(0, 200)).ms
        column.peak_bytes = engine.peak_bytes
    except EngineError as error:
        column.outcomes = {name: Outcome(error=f"not loaded: {error}") for name in jobs}
    finally:
        engine.stop()
    return column


def _time(engine: Engine, text: str, calls: list[Parameters], pace: Pace) -> Outcome:
    """The median of each call's runs, averaged over the calls."""
    try:
        engine.call(IDLE, {})  # so that starting the engine is no part of the warm-up
        warm = time.monotonic() + pace.warmup_seconds
        first = [engine.call(text, call)[1] for call in calls]
        while time.monotonic() < warm:
            for call in calls:
                engine.call(text, call)
        enough = time.monotonic() + ENOUGH_SECONDS
        times: list[list[float]] = []
        while len(times) < pace.runs and (len(times) < FEWEST_RUNS or time.monotonic() < enough):
            last = [engine.call(text, call) for call in calls]
            times.append([seconds for seconds, _ in last])
    except EngineError as error:
        return Outcome(error=str(error))
    # A warm run may take another path through the engine than a cold one, so both are checked.
    answers = json.loads(json.dumps([*first, *(rows for _, rows in last)], default=_plain))
    return Outcome(1000 * fmean(map(median, zip(*times, strict=True))), answers)


def _plain(value: object) -> object:
    """A peer's decimal or date, as Kith's JSON has it."""
    return float(value) if isinstance(value, Decimal) else str(value)
