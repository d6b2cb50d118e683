"""A peer, embedded in a child process that times its own calls."""

import multiprocessing
import os
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from peers.adhoc import EngineError, Parameters
from peers.adhoc.process import LOAD_LIMIT_SECONDS, Engine, Setup
from peers.adhoc.schema import EDGES, NODES, key
from peers.answers import Rows
from peers.engines import Ladybug, Neug
from peers.measure import CALL_LIMIT_SECONDS, in_child_process, one_line

TABLES = [
    *(f"CREATE NODE TABLE {n}({columns}, PRIMARY KEY({key(n)}))" for n, columns in NODES.items()),
    *(
        f"CREATE REL TABLE {kind}(FROM {start} TO {end}{columns and ', '}{columns})"
        for kind, (start, end, columns) in EDGES.items()
    ),
]
COPIES = [f"COPY {table} FROM '{table}.csv' (header=true, delim=',')" for table in (*NODES, *EDGES)]


class Peer(Engine):
    def __init__(self, setup: Setup, name: str) -> None:
        super().__init__(setup)
        self.name = name
        self.child: BaseProcess | None = None

    def load(self) -> None:
        self.setup.database.mkdir()
        self._ask(LOAD_LIMIT_SECONDS, "fill", TABLES, COPIES)
        self.stop()

    def call(self, text: str, parameters: Parameters) -> tuple[float, Rows]:
        seconds, rows = self._ask(CALL_LIMIT_SECONDS, "read", text, parameters)
        return seconds, rows

    def stop(self) -> None:
        if self.child:
            self.child.kill()
            self.child.join()
            self.pipe.close()
            self.child = None

    def _ask(self, seconds: float, method: str, *arguments: Any) -> Any:
        child = self.child or self._start()
        with suppress(OSError):  # a dead child is reported when its reply is read
            self.pipe.send((method, arguments))
        return self._receive(child, seconds)

    def _start(self) -> BaseProcess:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        task = (_serve, self.name, self.setup, theirs)
        self.child = child = context.Process(target=in_child_process, args=task, daemon=True)
        child.start()
        theirs.close()
        self._receive(child, LOAD_LIMIT_SECONDS)
        return child

    def _receive(self, child: BaseProcess, seconds: float) -> Any:
        self.await_reply(self.pipe, child.pid, seconds)
        try:
            reply = self.pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise EngineError(f"crashed: exit code {child.exitcode}") from error
        if isinstance(reply, str):
            raise EngineError(reply)
        self.sample_memory(child.pid)
        return reply


def _serve(name: str, setup: Setup, pipe: Connection) -> None:
    """Answers each call of a method with its time and result, or with the reason for its error."""
    os.chdir(setup.data)
    peer = (
        Ladybug(setup.database, setup.threads, setup.pool_bytes)
        if name == "ladybug"
        else Neug(setup.database, setup.threads)
    )
    pipe.send(None)
    while True:
        method, arguments = pipe.recv()
        try:
            start = time.perf_counter()
            result = getattr(peer, method)(*arguments)
            pipe.send((time.perf_counter() - start, result))
        except (RuntimeError, MemoryError) as error:
            pipe.send(f"refused: {one_line(error)}")
