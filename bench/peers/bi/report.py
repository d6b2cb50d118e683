"""Writes the two runs as one Markdown table."""

from statistics import fmean, geometric_mean

from peers.bi import VARIANTS
from peers.bi.runs import Run
from peers.table import figure, markdown


def render(kith: Run, duck: Run) -> str:
    rows = [["", "Kith", "DuckDB", "DuckDB ÷ Kith", "Kith's gain over one thread"]]
    variants = [variant for variant in VARIANTS if variant in kith.mean_us]
    compared = [v for v in variants if v in duck.mean_us and v not in duck.different]

    def reads(title: str, some: list[str]) -> list[str]:
        ours, theirs = (geometric_mean(run.mean_us[v] for v in some) for run in (kith, duck))
        return [*_row(f"{title}, µs", ours, theirs), _gain(kith, some)]

    for v in variants:
        if v in compared:
            rows.append(reads(f"BI {v}", [v]))
        else:
            why = duck.unfinished.get(v, "different rows")
            rows.append([f"BI {v}, µs", figure(kith.mean_us[v]), why, "", _gain(kith, [v])])
    if compared:
        rows.append(reads(f"Geometric mean of {len(compared)}", compared))
    if kith.one_thread_us:
        longest = sorted(variants, key=kith.one_thread_us.__getitem__, reverse=True)[:5]
        for v in longest:
            alone = figure(kith.one_thread_us[v])
            rows.append([f"Longest on one thread: BI {v}, µs", alone, "", "", _gain(kith, [v])])
    batches = zip(kith.batch_seconds, duck.batch_seconds, strict=True)
    for day, (ours, theirs) in enumerate(batches, 1):
        rows.append([*_row(f"Batch {day}, ms", ours * 1e3, theirs * 1e3), ""])
    if len(kith.batch_seconds) > 1:
        batch = (fmean(run.batch_seconds) * 1e3 for run in (kith, duck))
        rows.append([*_row(f"Mean batch of {len(kith.batch_seconds)}, ms", *batch), ""])
    rows.append([*_row("Load, s", kith.load_seconds, duck.load_seconds), ""])
    peak = (run.peak_resident_bytes / 1e6 for run in (kith, duck))
    rows.append([*_row("Peak resident, MB", *peak), ""])
    return "\n".join(markdown(list(zip(*rows, strict=True))))


def _row(title: str, kith: float, duck: float) -> list[str]:
    return [title, figure(kith), figure(duck), f"{figure(duck / kith)}×" if kith > 0 else ""]


def _gain(kith: Run, variants: list[str]) -> str:
    if not kith.one_thread_us:
        return ""
    return f"{figure(geometric_mean(kith.one_thread_us[v] / kith.mean_us[v] for v in variants))}×"
