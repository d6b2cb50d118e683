"""Writes the results as one Markdown table with notes, and draws them."""

from collections.abc import Callable
from pathlib import Path

from peers import chart
from peers.adhoc.results import CREATED, GROWN, GROWTH, ONE_THREAD, Results
from peers.engines import PEERS
from peers.results import KITH, TITLES
from peers.table import figure, literal, markdown, mean, megabytes

VARIANTS = {CREATED: "Created", ONE_THREAD: "One thread", GROWN: f"{GROWTH}× the data"}
NAMES = TITLES | VARIANTS
FIGURES = ["Empty statement, ms", "Load, s", "Peak resident, MB"]


def render(results: Results) -> str:
    means = [f"**{group}**" for group in _groups(results)] + ["**Geometric mean**"]
    columns = [["Query, ms", *map(literal, results.queries), *means, *FIGURES]]
    columns += [_engine_column(results, name) for name in NAMES if name in results.columns]
    ratios = {"Faster peer ÷ Kith": results.speedups()} | {
        f"{title} ÷ Kith": results.against_kith(name) for name, title in VARIANTS.items()
    }
    columns += [_ratio_column(results, title, its) for title, its in ratios.items() if its]
    return "\n".join([*markdown(columns), "", *(f"- {note}" for note in _notes(results))])


def draw(results: Results, file: Path) -> None:
    labels = {query: query.partition("/")[2].replace("-", " ") for query in results.queries}
    series = {
        name: {query: 1000 * ms for query, ms in results.times(name).items()}
        for name in TITLES
        if name in results.columns
    }
    chart.bars(series, labels, "Ad-hoc Cypher, log scale: lower is better", file, slanted=True)


def _groups(results: Results) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for query in results.queries:
        groups.setdefault(query.partition("/")[0], []).append(query)
    return groups


def _engine_column(results: Results, name: str) -> list[str]:
    column, times = results.columns[name], results.times(name)

    def cell(query: str) -> str:
        if query in times:
            return figure(times[query])
        return column.outcomes[query].error.partition(":")[0] or "other rows"

    return [
        f"{NAMES[name]} {column.version}".strip(),
        *map(cell, results.queries),
        *_means(results, times, figure),
        *(figure(value) if value else "" for value in (column.idle_ms, column.load_seconds)),
        megabytes(column.peak_bytes),
    ]


def _ratio_column(results: Results, title: str, ratios: dict[str, float]) -> list[str]:
    def cell(ratio: float) -> str:
        return f"{figure(ratio)}×"

    cells = (cell(ratios[query]) if query in ratios else "" for query in results.queries)
    return [title, *cells, *_means(results, ratios, cell), *[""] * len(FIGURES)]


def _means(results: Results, values: dict[str, float], cell: Callable[[float], str]) -> list[str]:
    """The geometric mean of each group, and of all."""
    return [
        mean({query: values[query] for query in queries if query in values}, len(queries), cell)
        for queries in (*_groups(results).values(), results.queries)
    ]


def _notes(results: Results) -> list[str]:
    notes = [
        f"Scale {results.scale:g}, seed {results.seed}, {results.threads} threads."
        f" One run, {results.run}."
    ]
    if speedups := results.speedups():
        least = min(speedups, key=speedups.__getitem__)
        notes.append(f"The lowest ratio is {figure(speedups[least])}×, on {literal(least)}.")
    for name, column in results.columns.items():
        for query, outcome in column.outcomes.items():
            if outcome.error:
                why = literal(outcome.error)
                notes.append(f"{NAMES[name]} did not finish {literal(query)}: {why}.")
            elif results.differs(name, query):
                notes.append(f"**{NAMES[name]} disagrees on {literal(query)}.**")
    if unchecked := [query for query in results.queries if _is_unchecked(results, query)]:
        which = "every query" if unchecked == results.queries else literal(", ".join(unchecked))
        notes.append(f"No peer's rows confirm Kith's for {which}.")
    elif len(results.times(KITH)) == len(results.queries):
        notes.append("For each query, a peer returned the same rows as Kith.")
    if GROWN in results.columns:
        notes.append(f"The rows on {GROWTH}× the data are unchecked.")
    return notes


def _is_unchecked(results: Results, query: str) -> bool:
    return bool(results.ms(KITH, query)) and not any(results.ms(peer, query) for peer in PEERS)
