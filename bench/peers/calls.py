"""The parameters of the timed calls."""

import re
from itertools import islice
from pathlib import Path

from peers import CompareError
from peers.dataset import numbered_rows

Parameters = dict[str, int | str]

DAY_MILLIS = 86_400_000


def read_calls(file: Path, limit: int) -> list[Parameters]:
    """Reads the first rows of a substitution parameter file."""
    rows = numbered_rows(file)
    _, names = next(rows, (0, []))
    calls = []
    for number, row in islice(rows, limit):
        try:
            calls.append(_parse(names, row))
        except ValueError:
            raise CompareError(
                f"{file.name}, line {number}: expected {'|'.join(names)}, with whole numbers for"
                f" all but names, but found {'|'.join(row)}."
            ) from None
    if not calls:
        raise CompareError(f"{file.name}: no parameter rows.")
    return calls


def bind(statement: str, given: Parameters) -> Parameters:
    """Turns LDBC's parameters into the ones that the statement names."""
    values = dict(given)
    if "durationDays" in given:
        values["endDate"] = int(given["startDate"]) + int(given["durationDays"]) * DAY_MILLIS
    if "maxDate" in given:
        values["dateAfter"] = int(given["maxDate"]) + 1
    if "month" in given:
        values["nextMonth"] = int(given["month"]) % 12 + 1
    named = set(re.findall(r"\$(\w+)", statement))
    if missing := named - values.keys():
        raise CompareError(f"the parameter file's header lacks {', '.join(sorted(missing))}.")
    return {name: values[name] for name in sorted(named)}


def _parse(names: list[str], row: list[str]) -> Parameters:
    pairs = zip(names, row, strict=True)
    return {name: text if name.endswith("Name") else int(text) for name, text in pairs}
