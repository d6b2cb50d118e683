"""Times a peer. It runs in child processes, so a crash or a hang costs one query only."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from typing import Any

from peers import CompareError
from peers.answers import Rows, digest
from peers.calls import Parameters, bind
from peers.engines import PEERS, Engine
from peers.results import TITLES, Measurement

CALL_LIMIT_SECONDS = 20
WARM_UP_SECONDS = 1.0
MEASURE_SECONDS = 0.5
IDLE = "idle"


@dataclass(frozen=True)
class Job:
    read: str
    statement: str
    calls: list[Parameters]


@dataclass(frozen=True)
class Timing:
    mean_us: float
    answers: list[Rows]
    resident_bytes: int


def measure_peer(
    name: str, tables: Path, database: Path, calls: dict[str, list[Parameters]]
) -> Measurement:
    jobs = [Job(IDLE, "RETURN 1", [{}] * 100)] + [
        Job(read, statement, [bind(statement, call) for call in calls[read]])
        for read, statement in PEERS[name].queries.items()
    ]
    replies, code = _in_child(_load, name, database, tables)
    if code != 0 or isinstance(replies[0], str):
        why = replies[0] if replies else _ending(code)
        raise CompareError(f"{TITLES[name]} could not load the data: {why}")
    result = Measurement(replies[0], disk_bytes=_disk_bytes(database), version=version(name))
    for job, outcome in zip(jobs, _outcomes(name, database, jobs), strict=True):
        if isinstance(outcome, str):
            result.unfinished[job.read] = outcome
        elif job.read == IDLE:
            result.overhead_us = outcome.mean_us
        else:
            result.mean_us[job.read] = outcome.mean_us
            result.rows[job.read] = sum(map(len, outcome.answers))
            result.answers[job.read] = [digest(job.read, rows) for rows in outcome.answers]
            result.resident_bytes = outcome.resident_bytes
    if IDLE in result.unfinished:
        raise CompareError(f"{TITLES[name]} cannot run a trivial query: {result.unfinished[IDLE]}")
    return result


def _outcomes(name: str, database: Path, jobs: list[Job]) -> list[Timing | str]:
    """Gives each job its timing, or the reason why it has none."""
    outcomes: list[Timing | str] = []
    while pending := jobs[len(outcomes) :]:
        replies, code = _in_child(_query, name, database, pending)
        outcomes += replies
        if len(replies) < len(pending):
            outcomes.append(_ending(code))
    return outcomes


def _ending(code: int | None) -> str:
    if code == -signal.SIGALRM:
        return f"a call took over {CALL_LIMIT_SECONDS} s"
    return f"its process ended with code {code}"


def _in_child(task: Callable[..., None], *arguments: Any) -> tuple[list[Any], int | None]:
    """Runs a task in a fresh process; returns all that it sent, and its exit code."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=in_child_process, args=(task, *arguments, sender), daemon=True)
    child.start()
    sender.close()
    replies = []
    with suppress(EOFError):
        while True:
            replies.append(receiver.recv())
    child.join()
    return replies, child.exitcode


def in_child_process(task: Callable[..., None], *arguments: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.dup2(2, 1)  # standard output is for the table
    task(*arguments)


def _load(name: str, database: Path, tables: Path, reply: Connection) -> None:
    os.chdir(tables)
    engine = PEERS[name](database)
    start = time.perf_counter()
    try:
        engine.load()
        reply.send(round(time.perf_counter() - start, 2))
    except RuntimeError as error:
        reply.send(one_line(error))
    engine.close()


def _query(name: str, database: Path, jobs: list[Job], reply: Connection) -> None:
    engine = PEERS[name](database)
    for job in jobs:
        try:
            reply.send(_time(engine, job))
        except (RuntimeError, MemoryError) as error:
            reply.send(one_line(error))
    engine.close()


def _time(engine: Engine, job: Job) -> Timing:
    """The mean call of the median pass. The rows to check come from the last timed pass."""

    def call(parameters: Parameters) -> tuple[int, Rows]:
        signal.alarm(CALL_LIMIT_SECONDS)  # with no handler, this ends the process
        try:
            start = time.perf_counter_ns()
            rows = engine.read(job.statement, parameters)
            return time.perf_counter_ns() - start, rows
        finally:
            signal.alarm(0)

    warm = time.monotonic() + WARM_UP_SECONDS
    for parameters in job.calls:
        call(parameters)
        if time.monotonic() > warm:
            break
    passes: list[int] = []
    while sum(passes) < MEASURE_SECONDS * 1e9:
        timed = [call(parameters) for parameters in job.calls]
        passes.append(sum(nanos for nanos, _ in timed))
    mean_us = round(median(passes) / len(job.calls) / 1000, 1)
    return Timing(mean_us, [rows for _, rows in timed], resident_bytes())


def one_line(error: Exception | str) -> str:
    return " ".join(str(error).split())[-300:] or type(error).__name__


def resident_bytes(pid: int | None = None) -> int:
    pages = int(Path(f"/proc/{pid or 'self'}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


def _disk_bytes(folder: Path) -> int:
    """Counts allocated blocks, and a hard-linked file once."""
    files = (path.lstat() for path in folder.rglob("*"))
    return sum({file.st_ino: file.st_blocks * 512 for file in files}.values())
