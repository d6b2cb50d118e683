"""Reads LDBC's results.csv, and compares rows with it."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from peers import CompareError

Rows = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Answer:
    variant: str
    call: dict[str, str]
    rows: Rows


def read(file: Path) -> Iterator[Answer]:
    with file.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                _, variant, rest = line.split("|", 2)
                call, end = json.JSONDecoder().raw_decode(rest)
                rows = [list(row.values()) for row in json.loads(rest[end + 1 :])]
            except (ValueError, AttributeError, TypeError):
                raise CompareError(f"{file}:{number}: not query|variant|JSON|JSON.") from None
            yield Answer(variant, call, rows)


def same(rows: Rows, expected: Rows) -> bool:
    """In order, with fractions to a relative 1e-6."""
    return list(map(len, rows)) == list(map(len, expected)) and all(
        all(map(_same_cell, row, other)) for row, other in zip(rows, expected, strict=True)
    )


def _same_cell(value: Any, expected: Any) -> bool:
    if isinstance(value, datetime):
        return bool(expected == value.isoformat(timespec="milliseconds") + "+00:00")
    if isinstance(value, float) and isinstance(expected, int | float):
        return math.isclose(value, expected, rel_tol=1e-6)
    return bool(value == expected)
