"""The workload on DuckDB. The statements are in sql/."""

import re
import time
from collections.abc import Mapping
from pathlib import Path
from threading import Timer

import duckdb

from peers.bi import scans
from peers.bi.answers import Rows
from peers.bi.dataset import DELETED, DYNAMIC, STATIC, DataSet, arguments


def script(name: str) -> str:
    return (Path(__file__).parent / "sql" / f"{name}.sql").read_text(encoding="utf-8")


READS = {
    number: text.replace("{closest}", script("closest"))
    for number, text in re.findall(r"-- BI (\d+)\n(.*?);\n", script("reads"), re.DOTALL)
}


class Duck:
    """A database on disk, whose commits are durable."""

    def __init__(self, file: Path, data: DataSet, threads: int, limit_seconds: float) -> None:
        self._data = data
        self._limit_seconds = limit_seconds
        self._db = duckdb.connect(file, config={"threads": threads})
        self._db.execute("SET enable_progress_bar = false")
        # Otherwise a large commit waits for a checkpoint, which Kith writes in the background.
        self._db.execute("SET checkpoint_threshold = '1TB'")

    def close(self) -> None:
        self._db.close()

    def load(self) -> None:
        self._view("new", STATIC, "initial_snapshot/static/{}")
        self._view("new", DYNAMIC, "initial_snapshot/dynamic/{}")
        self._transaction("schema", "insert", "derive")
        self.checkpoint()

    def checkpoint(self) -> None:
        self._db.execute("CHECKPOINT")

    def apply(self, day: str) -> None:
        self._view("new", DYNAMIC, f"inserts/dynamic/{{}}/batch_id={day}")
        self._view("old", DELETED, f"deletes/dynamic/{{}}/batch_id={day}")
        self._transaction("insert", "delete", "derive")

    def read(self, variant: str, call: Mapping[str, str]) -> tuple[Rows, float]:
        """The rows and the seconds that they took. Raises TimeoutError past the limit."""
        statement, values = READS[variant.rstrip("ab")], arguments(call)
        alarm = Timer(self._limit_seconds, self._db.interrupt)
        alarm.start()
        try:
            start = time.perf_counter()
            rows = self._db.execute(statement, values).fetchall()
            return rows, time.perf_counter() - start
        except duckdb.InterruptException:
            raise TimeoutError(f"over {self._limit_seconds:g} s") from None
        finally:
            alarm.cancel()

    def counts(self) -> dict[str, int]:
        return dict.fromkeys(DYNAMIC, 0) | dict(self._db.execute(script("counts")).fetchall())

    def _transaction(self, *scripts: str) -> None:
        self._db.execute("\n".join(["BEGIN;", *map(script, scripts), "COMMIT;"]))

    def _view(self, prefix: str, entities: Mapping[str, str], folder: str) -> None:
        for entity, header in entities.items():
            rows = scans.entity(self._data, folder, entity, header.split())
            self._db.execute(f"CREATE OR REPLACE TEMP VIEW {prefix}_{entity} AS {rows}")
