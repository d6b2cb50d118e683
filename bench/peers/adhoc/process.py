"""An engine in a process of its own, which is stopped at a limit and started again on demand."""

import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from peers.adhoc import EngineError, Parameters
from peers.answers import Rows
from peers.measure import resident_bytes

LOAD_LIMIT_SECONDS = 600


@dataclass(frozen=True)
class Setup:
    """Where an engine's files are, and what it may use."""

    data: Path
    database: Path
    threads: int
    memory_bytes: int

    @property
    def pool_bytes(self) -> int:
        """Kith's heap, and LadybugDB's buffer pool."""
        return self.memory_bytes * 3 // 4


class Engine(ABC):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.peak_bytes = 0

    @abstractmethod
    def load(self) -> None:
        """Makes the database, and leaves no process running."""

    @abstractmethod
    def call(self, text: str, parameters: Parameters) -> tuple[float, Rows]:
        """The seconds until the last row is in Python, and the rows."""

    @abstractmethod
    def stop(self) -> None: ...

    def await_reply(self, source: Any, pid: int | None, seconds: float) -> None:
        """Returns once `source` can be read, unless the process passes a limit first."""
        deadline = time.monotonic() + seconds
        while not wait([source], 0.05):
            full = self.sample_memory(pid) > self.setup.memory_bytes
            if full or time.monotonic() > deadline:
                self.stop()
                raise EngineError("memory: over the limit" if full else "timeout")

    def sample_memory(self, pid: int | None) -> int:
        resident = resident_bytes(pid)
        self.peak_bytes = max(self.peak_bytes, resident)
        return resident
