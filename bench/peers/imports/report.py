"""Writes the costs as one Markdown table."""

from collections.abc import Mapping

from peers.imports.runs import LADYBUG, Cost
from peers.results import KITH, TITLES
from peers.table import figure, markdown

_MEASURES = [("Time", "s", "seconds", 1.0), ("Peak resident", "MB", "peak_bytes", 1e6)]


def render(costs: Mapping[int, Mapping[str, Cost]]) -> str:
    """`costs` holds each engine's cost, by the number of edges."""
    small, large = min(costs), max(costs)
    engines = list(costs[small])
    compared = KITH in engines and LADYBUG in engines
    rows = [["", *(TITLES[engine] for engine in engines), "Kith ÷ LadybugDB"]]
    for title, unit, field, scale in _MEASURES:
        values = {
            edges: {engine: getattr(cost, field) / scale for engine, cost in costs[edges].items()}
            for edges in sorted(costs)
        }
        for edges, by_engine in values.items():
            ratio = _ratio(by_engine[KITH], by_engine[LADYBUG]) if compared else ""
            cells = [figure(by_engine[engine]) for engine in engines]
            rows.append([f"{title}, {edges:,} edges, {unit}", *cells, ratio])
        if large > small:
            growth = [_ratio(values[large][engine], values[small][engine]) for engine in engines]
            rows.append([f"{title}, {large:,} ÷ {small:,}", *growth, ""])
    columns = list(zip(*rows, strict=True))
    return "\n".join(markdown(columns if compared else columns[:-1]))


def _ratio(value: float, base: float) -> str:
    return f"{figure(value / base)}×"
