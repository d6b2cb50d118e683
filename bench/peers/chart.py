"""Draws the results as a bar chart that suits a light or a dark page."""

from math import ceil, floor, log10
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from peers import READS, CompareError
from peers.ratios import net_times
from peers.results import CYPHER, FLOOR, KITH, PLAIN, TITLES, Results

INK = "#7d8590"
COLOURS = {
    KITH: "#e8710a",
    CYPHER: "#f4b26b",
    PLAIN: "#b0520a",
    "neug": "#3b82d6",
    "ladybug": "#8fa1b3",
}
GROUP_WIDTH = 0.78


def draw(results: Results, file: Path) -> None:
    series = {name: net_times(results, name) for name in results.names if name != FLOOR}
    title = "Time per call, log scale: lower is better" + " (mixed runs)" * results.mixes_runs
    bars(series, {read: read for read in READS}, title, file)


def bars(
    series: dict[str, dict[str, float]],
    labels: dict[str, str],
    title: str,
    file: Path,
    slanted: bool = False,
) -> None:
    """Draws each engine's microseconds by query, for the queries that have labels."""
    values = [us for times in series.values() for us in times.values()]
    if not values:
        raise CompareError("there are no times to draw.")
    # Half a decade of room, so that the shortest bar can be seen.
    decades = range(floor(log10(min(values)) - 0.5), ceil(log10(max(values))) + 1)
    base = 10.0 ** decades[0]

    figure = Figure(figsize=(9, 4.6 if slanted else 3.6), layout="constrained")
    axes = figure.subplots()
    axes.set_yscale("log")
    width = GROUP_WIDTH / len(series)
    small: dict[str, Any] = {"color": INK, "size": 6 if slanted else 10}
    for place, (name, times) in enumerate(series.items()):
        for group, read in enumerate(labels):
            x = group + (place + 0.5) * width - GROUP_WIDTH / 2
            if read in times:
                axes.bar(x, times[read] - base, width * 0.9, base, color=COLOURS[name])
            else:
                axes.text(x, base, " no result", rotation=90, ha="center", va="bottom", **small)

    axes.set(xlim=(-0.6, len(labels) - 0.4), ylim=(base, 10.0 ** decades[-1]), axisbelow=True)
    slant: dict[str, Any] = (
        {"rotation": 45, "ha": "right", "rotation_mode": "anchor", "size": 8} if slanted else {}
    )
    axes.set_xticks(range(len(labels)), list(labels.values()), **slant)
    axes.set_yticks([10.0**decade for decade in decades], map(_duration, decades))
    axes.minorticks_off()
    axes.tick_params(length=0, pad=6, colors=INK)
    axes.grid(axis="y", color=INK, alpha=0.25, linewidth=0.6)
    axes.spines[:].set_visible(False)
    axes.set_title(title, loc="left", color=INK, fontsize=11, pad=12)
    axes.legend(
        handles=[Patch(color=COLOURS[name], label=TITLES[name]) for name in series],
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=len(series),
        frameon=False,
        labelcolor=INK,
        handlelength=0.8,
    )
    # A fixed salt and no date make the same results give the same bytes.
    with rc_context({"svg.hashsalt": "kith", "svg.fonttype": "none"}):
        figure.savefig(file, transparent=True, metadata={"Date": None, "Creator": None})


def _duration(decade: int) -> str:
    """Names 10 ** decade microseconds."""
    thousands = min(max(decade // 3, -1), 2)
    return f"{10.0 ** (decade - 3 * thousands):g} {('ns', 'µs', 'ms', 's')[thousands + 1]}"
