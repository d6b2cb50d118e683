"""Writes the results as one Markdown table with notes."""

import re
from collections.abc import Callable, Sequence
from statistics import geometric_mean

from peers import READS
from peers.ratios import FLOOR_ALLOWANCE_US, floor_gaps, speedups, times
from peers.results import FLOOR, KITHS, TITLES, Results

MEMORY_ALLOWANCE = 1.5
LABELS = [
    "",
    *(f"{read}, µs" for read in READS),
    "**Geometric mean**",
    "Empty statement, µs",
    "Load, s",
    "Disk, MB",
    "Resident, MB",
]


def render(results: Results) -> str:
    columns = [LABELS, *(_engine_column(results, name) for name in results.names)]
    for name in KITHS:
        if ratios := speedups(results, name):
            columns.append(_ratio_column(f"Faster peer ÷ {TITLES[name]}", ratios))
    if ratios := floor_gaps(results):
        columns.append(_ratio_column(f"Kith ÷ (floor + {FLOOR_ALLOWANCE_US:g} µs)", ratios))
    return "\n".join([*markdown(columns), "", *(f"- {note}" for note in _notes(results))])


def markdown(columns: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table whose columns each start with their heading."""
    widths = [max(map(len, column)) for column in columns]
    header, *body = (
        [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
        for row in zip(*columns, strict=True)
    )
    rule = ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])]
    return [f"| {' | '.join(row)} |" for row in (header, rule, *body)]


def figure(value: float) -> str:
    """Three significant digits, or all those before the point."""
    rounded = float(f"{value:.3g}")
    return f"{value:,.{0 if rounded >= 100 else 1 if rounded >= 10 else 2}f}"


def _engine_column(results: Results, name: str) -> list[str]:
    engine, finished = results.engines[name], times(results, name)

    def cell(read: str) -> str:
        if read in finished:
            return figure(finished[read])
        return "wrong rows" if results.disagreement(name, read) else "unfinished"

    return [
        f"{TITLES[name]} {engine.version}".strip(),
        *map(cell, READS),
        mean(finished, len(READS), figure),
        figure(engine.overhead_us) if engine.overhead_us else "",
        figure(engine.load_seconds),
        megabytes(engine.disk_bytes),
        megabytes(engine.resident_bytes),
    ]


def _ratio_column(title: str, ratios: dict[str, float]) -> list[str]:
    def cell(ratio: float) -> str:
        return f"{figure(ratio)}×"

    cells = [
        title,
        *(cell(ratios[r]) if r in ratios else "" for r in READS),
        mean(ratios, len(READS), cell),
    ]
    return cells + [""] * (len(LABELS) - len(cells))


def mean(values: dict[str, float], of: int, cell: Callable[[float], str]) -> str:
    """The geometric mean in bold, with a note if it has fewer than `of` values."""
    if not values:
        return ""
    bold = f"**{cell(geometric_mean(values.values()))}**"
    return bold if len(values) == of else f"{bold} ({len(values)} of {of})"


def megabytes(size: float | None) -> str:
    return "" if size is None else figure(size / 1e6)


def _notes(results: Results) -> list[str]:
    notes = [
        f"Data: {literal(results.data)}, with the first {results.rows} parameter rows of each"
        f" query. Its raw CSV takes {megabytes(results.csv_bytes)} MB; {MEMORY_ALLOWANCE}× that"
        f" is {megabytes(results.csv_bytes * MEMORY_ALLOWANCE)} MB."
    ]
    if results.mixes_runs:
        runs = "; ".join(f"{TITLES[name]} {results.engines[name].run}" for name in results.names)
        notes.append(f"**This table mixes runs**, so its ratios are less sure: {runs}.")
    elif results.names:
        notes.append(f"One run, {results.engines[results.names[0]].run}.")
    if any(speedups(results, name) for name in KITHS):
        notes.append("The ratio to the faster peer takes off that peer's empty statement.")
    for name in results.names:
        if name != results.reference:
            notes += _verdicts(results, name)
    return notes


def _verdicts(results: Results, name: str) -> list[str]:
    title = TITLES[name]
    unfinished = [
        f"{title} did not finish {read}: {literal(why)}."
        for read, why in results.engines[name].unfinished.items()
    ]
    wrong = [
        f"**{title} disagrees on {read}**: {how}."
        for read in READS
        if (how := results.disagreement(name, read))
    ]
    if results.reference is None:
        return [*unfinished, f"{title}'s rows are unchecked, because Kith did not run."]
    checked = "as many rows" if name == FLOOR else "the same rows"
    return unfinished + (wrong or [f"{title} returned {checked} as Kith wherever it finished."])


def literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&~]", r"\\\g<0>", " ".join(text.split())).removesuffix(".")
