"""What an ad-hoc comparison found, whose rows count as right, and the ratios."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from peers import CompareError
from peers.answers import Rows
from peers.engines import PEERS
from peers.measure import CALL_LIMIT_SECONDS
from peers.results import KITH

# Kith again: on a graph that Cypher created, on one thread, and on a larger graph.
CREATED, ONE_THREAD, GROWN = "created", "one-thread", "grown"
GROWTH = 10


@dataclass
class Outcome:
    """A query's time and each call's rows, or else why it has none."""

    ms: float | None = None
    answers: list[Rows] = field(default_factory=list)
    error: str = ""


@dataclass
class Column:
    """One engine's figures."""

    outcomes: dict[str, Outcome] = field(default_factory=dict)
    load_seconds: float | None = None
    idle_ms: float | None = None
    peak_bytes: int | None = None
    version: str = ""


@dataclass
class Results:
    scale: float
    seed: int
    threads: int
    run: str
    queries: list[str]
    columns: dict[str, Column] = field(default_factory=dict)

    def differs(self, name: str, query: str) -> bool:
        """Whether others answered a query, and none of them with this engine's rows.

        Kith's variants have no vote, and must agree with Kith.
        """
        answers = self._answers(query)
        if name not in answers or name == GROWN:
            return False
        voters = [KITH] if name in (CREATED, ONE_THREAD) else [KITH, *PEERS]
        others = [answers[other] for other in voters if other != name and other in answers]
        return bool(others) and not any(same(answers[name], other) for other in others)

    def ms(self, name: str, query: str) -> float | None:
        """An engine's time, if it finished and its rows do not differ."""
        if name not in self.columns or self.differs(name, query):
            return None
        return self.columns[name].outcomes[query].ms

    def times(self, name: str) -> dict[str, float]:
        return {query: ms for query in self.queries if (ms := self.ms(name, query))}

    def speedups(self) -> dict[str, float]:
        """The faster peer's time over Kith's. Without a time, Kith is charged the limit."""
        return {
            query: min(rivals) / (self.ms(KITH, query) or CALL_LIMIT_SECONDS * 1000)
            for query in (self.queries if KITH in self.columns else [])
            if (rivals := [ms for peer in PEERS if (ms := self.ms(peer, query))])
        }

    def against_kith(self, variant: str) -> dict[str, float]:
        """A variant's time over Kith's."""
        kith = self.times(KITH)
        return {
            query: ms / kith[query] for query, ms in self.times(variant).items() if query in kith
        }

    def passed(self) -> bool:
        """Whether Kith finished every query with the right rows. A peer may be outvoted."""
        kiths = self.columns.keys() - PEERS.keys()
        return all(self.ms(name, query) for name in kiths for query in self.queries)

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8")

    @staticmethod
    def load(file: Path) -> "Results":
        try:
            saved = json.loads(file.read_bytes())
            columns = {name: _column(**one) for name, one in saved.pop("columns").items()}
            return Results(**saved, columns=columns)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise CompareError(f"{file}: not a file that --json wrote ({error}).") from None

    def _answers(self, query: str) -> dict[str, list[Rows]]:
        outcomes = {name: column.outcomes[query] for name, column in self.columns.items()}
        return {name: outcome.answers for name, outcome in outcomes.items() if not outcome.error}


def same(a: Any, b: Any) -> bool:
    """Compares answers in order, allowing for the rounding of sums."""
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, float) or isinstance(b, float):
        return all(isinstance(x, int | float) for x in (a, b)) and math.isclose(a, b, rel_tol=1e-9)
    return bool(a == b)


def _column(outcomes: dict[str, Any], **figures: Any) -> Column:
    return Column({query: Outcome(**one) for query, one in outcomes.items()}, **figures)
